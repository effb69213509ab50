import { boxLine } from '../../normalize/address/boxes.js';
import { cityKey } from '../../normalize/address/city-names.js';
import { hasBuilding, streetKey } from '../../normalize/address/key.js';
import { cityInfo, stateOfZip, zipCentre } from '../../normalize/address/zips.js';
import { hash53 } from '../../normalize/hash.js';
import type { Cell, MartRow } from '../kind.js';

const text = (cell: Cell): string => (cell === null ? '' : `${cell}`);
const joined = (first: string, between: string, second: string): string =>
  first && second ? first + between + second : first || second;

/** An address on one line, from the columns of `PLACE_COLUMNS`. */
export function formatAddress(place: MartRow): string {
  const street = joined(text(place.street_number), ' ', text(place.street_name));
  const unit = text(place.unit_label ?? null) || (place.unit ? `#${text(place.unit)}` : '');
  const box = place.po_box ? boxLine(text(place.po_box)) : '';
  const line = street ? joined(joined(street, ' ', unit), ', ', box) : joined(box, ' ', unit);
  return joined(joined(line, ', ', text(place.city)), ', ', joined(text(place.state), ' ', text(place.zip5)));
}

/** Adds the text, the building and the pin. */
export function deriveAddress(golden: MartRow, country: string): void {
  const [number, street, box] = [text(golden.street_number), text(golden.street_name), text(golden.po_box)];
  const [city, state, zip] = [text(golden.city), text(golden.state), text(golden.zip5)];
  const fullAddress = formatAddress(golden);
  golden.country = country;
  golden.full_address = fullAddress;
  golden.address_norm = fullAddress.replaceAll(',', '').toLowerCase();

  // A ZIP of another state is a slip, and the city is the better guide.
  const centre = country === 'US' && stateOfZip(zip) === state ? zipCentre(zip) : undefined;
  const town = country === 'US' && !centre ? cityInfo(city, state) : undefined;
  const isBuilding = hasBuilding(number, street, box);
  if (isBuilding && (zip || city)) {
    const area = zip || (town?.zips.length === 1 ? town.zips[0] : `${cityKey(city)},${state}`);
    golden.building_id = hash53(`${number}|${streetKey(street)}|${area}|${country}`)
      .toString(36)
      .toUpperCase();
  }

  const isBox = box !== '' && !isBuilding;
  const point = golden.lat !== null && golden.lon !== null ? golden : undefined;
  const pin = isBox ? undefined : (point ?? centre ?? town);
  golden.approximate = pin !== undefined && !point;
  golden.lon = pin ? Math.round(Number(pin.lon) * 1e6) / 1e6 : null;
  golden.lat = pin ? Math.round(Number(pin.lat) * 1e6) / 1e6 : null;
}
