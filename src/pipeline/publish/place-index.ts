import { copyRows, type CopyCell } from '../../db/copy.js';
import type { Client } from '../../db/pool.js';
import { SEPARATOR } from '../../kinds/jurisdiction/conform.js';
import { LOW_TRUST, trustAt } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import { cityKey } from '../../normalize/address/city-names.js';
import type { MartIndex } from './mart-index.js';

const COLUMNS = ['master_jurisdiction_id', 'state', 'city', 'is_alias', 'place_geoid', 'lat', 'lon'];
/** A place whose centre is further from the address than this, in degrees, only has the same name. */
const FARTHEST = 2;
const ROWS_WORTH_ANALYZING = 100;
const CHECKED_AT_ONCE = 200_000;

const DISTANCE = 'point(g.lon, g.lat) <-> point(a.lon, a.lat)';

/** Both columns are null in a state that no gazetteer covers. */
const checkCities = (condition: string) => `
  update mdm_address address set place_geoid = checked.place_geoid, city_in_gazetteer = checked.is_listed
  from (
    select a.ctid, found.place_geoid,
      case when a.state in (select state from gazetteer_city where place_geoid is not null) then found.city is not null end as is_listed
    from mdm_address a
    left join lateral (
      select g.city, g.place_geoid from gazetteer_city g
      where g.state = a.state and g.city = replace(a.city, ' ', '') and coalesce(${DISTANCE}, 0) < ${FARTHEST}
      order by g.is_alias, g.place_geoid is null, ${DISTANCE}, g.place_geoid limit 1
    ) found on true
    where a.country = 'US' and a.city is not null and ${condition}
  ) checked
  where address.ctid = checked.ctid
    and (address.place_geoid, address.city_in_gazetteer) is distinct from (checked.place_geoid, checked.is_listed)`;

/** A state with so few places may have just gained or lost its gazetteer, which bears on all of its addresses. */
const THINLY_COVERED = `
  select from unnest($1::text[]) changed (state)
  where not exists (select from gazetteer_city where state = changed.state and place_geoid is not null offset $2)`;

/** Keeps the gazetteer's city names, and checks again the addresses in the cities that changed. */
export function gazetteerIndex(): MartIndex {
  let retracted: CopyCell[][] = [];
  const added: CopyCell[][] = [];
  return {
    tables: [],
    async retract(client, ids) {
      const text = `delete from gazetteer_city where master_jurisdiction_id = any($1) returning ${COLUMNS.join()}`;
      retracted = retracted.concat((await client.query<CopyCell[]>({ text, values: [ids], rowMode: 'array' })).rows);
    },
    add({ master_jurisdiction_id: id, state, geoid, type, lat, lon }, mentions, members) {
      const cell = (column: string, row: number) => valueAt(mentions.table, column, row);
      const listed = members.filter((row) => cell('geoid', row) === geoid && trustAt(mentions, row) >= LOW_TRUST);
      const isPlace = listed.some((row) => cell('geography', row) === 'place');
      if (!isPlace && type !== 'town' && type !== 'township') return;
      const names = Array.from(listed, (row) => cell('cores', row).split(SEPARATOR).map(cityKey));
      for (const city of new Set(names.flat().filter(Boolean))) {
        added.push([id, state, city, !names.some(([main]) => main === city), isPlace ? geoid : null, lat, lon]);
      }
    },
    async write(client) {
      if (added.length > 0) await copyRows(client, 'gazetteer_city', COLUMNS, added);
      const changed = [...missingFrom(added, retracted), ...missingFrom(retracted, added)];
      if (changed.length === 0) return;
      if (changed.length >= ROWS_WORTH_ANALYZING) await client.query('analyze gazetteer_city');
      const [states, cities] = [1, 2].map((at) => [...new Set(changed.map((row) => row[at]))]);
      const { rowCount } = await client.query(THINLY_COVERED, [states, changed.length]);
      if (rowCount) await client.query(checkCities('a.state = any($1)'), [states]);
      else
        await client.query(checkCities("a.state = any($1) and replace(a.city, ' ', '') collate \"C\" = any($2)"), [
          states,
          cities,
        ]);
    },
  };
}

/** Whichever jurisdiction a name is under: a merge changes that, and no address. */
function missingFrom(rows: CopyCell[][], others: CopyCell[][]): CopyCell[][] {
  const present = new Set(rows.map((row) => String(row.slice(1))));
  return others.filter((row) => !present.has(String(row.slice(1))));
}

const hasGazetteer = async (client: Client) =>
  (await client.query('select from gazetteer_city limit 1')).rowCount === 1;

/** Checks the city of each address that is written, once there is a gazetteer. */
export function addressPlaceIndex(): MartIndex {
  const ids: string[] = [];
  return {
    tables: [],
    retract: () => Promise.resolve(),
    add(row) {
      ids.push(row.master_address_id as string);
    },
    async write(client) {
      if (ids.length === 0 || !(await hasGazetteer(client))) return;
      for (let from = 0; from < ids.length; from += CHECKED_AT_ONCE) {
        await client.query(checkCities('a.master_address_id = any($1)'), [ids.slice(from, from + CHECKED_AT_ONCE)]);
      }
    },
  };
}
