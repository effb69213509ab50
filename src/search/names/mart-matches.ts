// Searches that the mart's own indexes answer. Their place filters see only the golden record's place.
import { MARTS } from '../../db/marts.js';
import { cityKey } from '../../normalize/address/city-names.js';
import { parseEin } from '../../normalize/identifiers.js';
import { isNumberWord } from '../../normalize/organization-name.js';
import { standingOf } from '../../pipeline/publish/names/keys.js';
import { LATEST_VERSION } from '../latest-version.js';
import { comparePlaces, type Candidate, type Search } from './candidates.js';
import { leastTrust } from './filters.js';
import { scoreOf } from './scoring.js';
import { COSTS } from './terms.js';

const MIN_LETTERS = 5;
/** pg_trgm's own threshold of 0.3 lets in names that share little more than one word. */
const MIN_SIMILARITY = 0.35;
const COST_OF_NO_SIMILARITY = 300;

/** The last resort, for a word too misspelt to correct: the shown names that share most trigrams with the query. */
export async function matchTrigrams(search: Search): Promise<Candidate[]> {
  const { typed, vocabulary } = search;
  const text = typed.join(' ');
  const misspelt = typed.some((word) => word.length > 2 && vocabulary.count(word) === 0);
  if (!misspelt || text.length < MIN_LETTERS || typed.some(isNumberWord)) return [];
  const cost = `${COSTS.missing} + round(${COST_OF_NO_SIMILARITY} * (1 - similarity(name_norm, $1)))`;
  return matchMart(search, text, `name_norm % $1 and similarity(name_norm, $1) >= ${MIN_SIMILARITY}`, cost);
}

export async function matchEin(search: Search): Promise<Candidate[]> {
  const ein = search.kind === 'organization' && /^\d\d-?\d{7}$/.test(search.query) && parseEin(search.query);
  return ein ? matchMart(search, ein, 'ein = $1', `${COSTS.exact}`) : [];
}

type Row = [id: string, cost: number, sources: number, confidence: number, records: number];

/** `condition` and `cost` are SQL, in which $1 is `sought`. */
async function matchMart({ db, kind, filters, versions }: Search, sought: string, condition: string, cost: string) {
  const { name, idColumn, columns } = MARTS[kind];
  const column = (wanted: string) => (columns.includes(wanted) ? wanted : 'null::text');
  const { state, city, zip, source } = filters;
  const { rows } = await db.query<{ version: number; found: Row[] | null }>(
    `select ${LATEST_VERSION} as version,
       json_agg(json_build_array(${idColumn}, ${cost}, source_count, confidence, record_count)) as found
     from ${name}
     where ${condition} and round(100 * confidence) >= $2
       and ($3 = '' or upper(${column('state')}) = upper($3))
       and ($4 = '' or replace(upper(${column('city')}), ' ', '') = $4)
       and ($5 = '' or ${column('zip5')} = $5)
       and ($6 = '' or $6 = any(sources))`,
    [sought, leastTrust(filters), state ?? '', cityKey(city ?? ''), zip ?? '', source ?? ''],
  );
  versions.add(rows[0].version);
  return (rows[0].found ?? [])
    .map(([id, cost, ...attested]) => ({
      id,
      cost,
      rank: standingOf(...attested),
      score: scoreOf(cost),
      name: '',
    }))
    .sort(comparePlaces);
}
