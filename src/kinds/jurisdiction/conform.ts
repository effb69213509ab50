import { cityKey, spellCity } from '../../normalize/address/city-names.js';
import { stateName } from '../../normalize/address/states.js';
import { cityInfo, countyInfo, zipInfo } from '../../normalize/address/zips.js';
import { parseWebsite, type Website } from '../../normalize/domain.js';
import { parseWikidataId } from '../../normalize/identifiers.js';
import { words } from '../../normalize/text.js';
import type { Conformed, ConformInput } from '../kind.js';
import { conformRowByRow, NO_MENTIONS, type Cells } from '../row-by-row.js';
import { identify, type Claims, type Identity } from './identity.js';
import { readNcesId, readOcdId, stateFips, type Geoid } from './ids.js';
import { namesNoPlace } from './names.js';
import { Level } from './types.js';

const OWN_FIELDS = [
  'name',
  'type',
  'geoid',
  'fips_code',
  'nces_id',
  'wikidata_id',
  'external_id',
  'website',
  'county',
  'former_name',
] as const;
const PLACE_FIELDS = ['city', 'state', 'zip5', 'lat', 'lon'] as const;
type Row = Partial<Cells<(typeof OWN_FIELDS)[number] | (typeof PLACE_FIELDS)[number]>>;

/** Separates the values of a column that holds several. */
export const SEPARATOR = '|';
const MAX_NAME_LENGTH = 300;

/** A jurisdiction source's rows are jurisdictions. Any other row that names one is a reference to it. */
export function conformJurisdictions({ source, fields, places }: ConformInput): Conformed {
  const { jurisdiction, geoid, nces_id, name } = fields.columns;
  if (source.kind === 'jurisdiction') {
    const inputs = {
      ...Object.fromEntries(OWN_FIELDS.map((field) => [field, fields.columns[field]])),
      ...Object.fromEntries(PLACE_FIELDS.map((field) => [field, places.columns[field]])),
      name: name ?? jurisdiction,
    };
    return conformRowByRow(fields.size, inputs, describe);
  }
  if (!jurisdiction && !geoid && !nces_id) return NO_MENTIONS;
  return conformRowByRow(fields.size, { jurisdiction, geoid, nces_id, state: places.columns.state }, (cells) => {
    const mention = describe(
      { geoid: cells.geoid, nces_id: cells.nces_id, ...readReference(cells.jurisdiction, cells.state) },
      true,
    );
    return mention && { ...mention, reference: cells.jurisdiction.toLowerCase() || cells.geoid || cells.nces_id };
  });
}

/** A `jurisdiction` cell holds a name, a GEOID, an Open Civic Data or Wikidata id, or a website. */
function readReference(text: string, state: string): Row {
  if (/^(\d{7}US)?\d{5,10}$/i.test(text)) return { geoid: text };
  if (parseWikidataId(text)) return { wikidata_id: text };
  return readOcdId(text) ?? (!text.includes(' ') && parseWebsite(text) ? { website: text } : { name: text, state });
}

/** Equal for the usual ways to write one jurisdiction in a `jurisdiction` cell, without looking it up. */
export function referenceKey(text: string, state: string): { key: string; state: string } {
  const identity = identifyRow(readReference(text, state), true);
  const core = identity.cores.at(0);
  return {
    key: core ? `${identity.likelyLevels} ${cityKey(core)}` : text.toLowerCase(),
    state: identity.type === 'federal' ? '' : identity.state || state,
  };
}

function identifyRow(row: Row, isReference: boolean): Identity {
  const { name = '', type = '', state = '', geoid = '', fips_code = '', nces_id = '' } = row;
  const claims: Claims = {
    name: name.slice(0, MAX_NAME_LENGTH),
    type,
    state,
    code: geoid || fips_code,
    ncesId: readNcesId(nces_id),
  };
  const identity = identify(claims);
  if (!isReference || identity.type || identity.cores.length === 0) return identity;
  // People call a county "X County", but a state or a city by its bare name.
  const isState = identity.cores.includes(stateName(identity.state).toUpperCase());
  return isState ? identify({ ...claims, type: 'state' }) : { ...identity, likelyLevels: Level.municipality };
}

function describe(given: Row, isReference = false) {
  const row = isReference || given.name ? given : namedByPlace(given);
  const identity = identifyRow(row, isReference);
  const { geoid, state } = identity;
  const website = parseWebsite(row.website ?? '');
  const wikidataId = parseWikidataId(row.wikidata_id ?? '');
  const possibleIds = identity.possibleGeoids.map(registerId);
  if (identity.cores.length + possibleIds.length === 0 && !geoid && !website && !wikidataId) return undefined;

  const county = countyInfo(identity.county ?? row.county ?? '', state);
  const town = zipInfo(row.zip5 ?? '') ?? cityInfo(row.city ?? '', state);
  const near = row.lat ? row : (town ?? county);
  const formerCores = row.former_name ? identifyRow({ ...row, name: row.former_name }, false).cores.slice(0, 1) : [];
  return {
    // A state's rows are often its agencies', whose names are not the state's.
    name: (identity.type === 'state' && stateName(state)) || row.name,
    typed_name: row.name,
    former_name: row.former_name,
    type: identity.type,
    geoid: geoid?.digits,
    fips_code: geoid?.geography === 'school' ? '' : geoid?.digits,
    nces_id: geoid?.geography === 'school' ? geoid.digits : '',
    wikidata_id: wikidataId,
    external_id: row.external_id?.toLowerCase(),
    state,
    county: row.county && spellCity(row.county).replace(/ (COUNTY|PARISH)$/, ''),
    county_fips: identity.countyFips || (county ? stateFips(state) + county.countyCode : ''),
    city: row.city,
    zip5: row.zip5,
    lat: row.lat,
    lon: row.lon,
    website: website?.url,
    domain: website?.domain,
    is_hosted: website && isHosted(website, identity) ? 'y' : '',
    geography: geoid?.geography,
    register_id: geoid && registerId(geoid),
    possible_ids: possibleIds.join(SEPARATOR),
    cores: [...identity.cores, ...formerCores, ...seatCores(identity, row.city, town?.county)].join(SEPARATOR),
    legal_type: identity.isTypeExact ? identity.type : '',
    levels: `${identity.levels}`,
    likely_levels: `${identity.likelyLevels}`,
    near: near && `${near.lat},${near.lon}`,
    is_office: identity.isOffice ? 'y' : '',
  };
}

/** A list of places may have no column but `city` or `county`. */
function namedByPlace(row: Row): Row {
  if (row.city && !/county|parish/i.test(row.type ?? ''))
    return { ...row, name: row.city, type: row.type || 'municipality' };
  return row.county ? { ...row, name: row.county, type: row.type || 'county' } : row;
}

/**
 * A city that is also a county subdivision is in two gazetteers, with the same five digits after its state's or
 * county's. Codes from 90000 up are the Census Bureau's own, and are not shared in that way.
 */
function registerId({ geography, digits }: Geoid): string {
  const isPlace = geography === 'subdivision' && digits.slice(5) > '00000' && digits.slice(5) < '90000';
  return isPlace ? `place:${digits.slice(0, 2)}${digits.slice(5)}` : `${geography}:${digits}`;
}

/** `Department of Water`, listed as a city's, stands for the city that it is in; and likewise for a county. */
function seatCores(identity: Identity, city = '', county = ''): string[] {
  const { isOffice, isTypeExact, isTypeDoubtful, likelyLevels, cores } = identity;
  const seat = likelyLevels === Level.county ? spellCity(county) : likelyLevels === Level.municipality ? city : '';
  if (!isOffice || !seat || (isTypeExact && !isTypeDoubtful)) return [];
  const [main = ''] = cores;
  return namesNoPlace(main) || main.startsWith(`${seat} `) || main.endsWith(` OF ${seat}`) ? [seat] : [];
}

/** The site is a platform's page, or one named for the jurisdiction under a domain that is not. */
function isHosted({ url, domain, isSharedHost }: Website, { cores }: Identity): boolean {
  const spells = (text: string, core: string) => words(text).join('').includes(cityKey(core).toLowerCase());
  const isTenant = cores.some((core) => spells(url, core)) && !cores.some((core) => spells(domain, core));
  return isSharedHost || isTenant;
}
