import { isNumberWord } from '../../normalize/organization-name.js';
import { MARTS } from '../../db/marts.js';
import { cityKey, spellCity } from '../../normalize/address/city-names.js';
import { standingOf } from '../../pipeline/publish/names/keys.js';
import { LATEST_VERSION } from '../latest-version.js';
import { comparePlaces, rankAmongEquals, type Candidate, type Search } from './candidates.js';
import { leastTrust } from './filters.js';
import { scoreOf } from './scoring.js';
import { COSTS } from './terms.js';

const MIN_LETTERS = 5;
/** pg_trgm's own threshold of 0.3 lets in names that share little more than one word. */
const MIN_SIMILARITY = 0.35;
const COST_OF_NO_SIMILARITY = 300;

type Row = [id: string, similarity: number, sources: number, confidence: number, records: number];

/** The last resort, for a word too misspelt to correct: the shown names that share most trigrams with the query. */
export async function matchTrigrams({ db, kind, vocabulary, typed, filters, versions }: Search): Promise<Candidate[]> {
  const text = typed.join(' ');
  const misspelt = typed.some((word) => word.length > 2 && vocabulary.count(word) === 0);
  if (!misspelt || text.length < MIN_LETTERS || typed.some(isNumberWord)) return [];
  const { name, idColumn, columns } = MARTS[kind];
  const column = (wanted: string) => (columns.includes(wanted) ? wanted : 'null::text');
  const { rows } = await db.query<{ version: number; found: Row[] | null }>(
    `select ${LATEST_VERSION} as version,
       json_agg(json_build_array(${idColumn}, similarity(name_norm, $1), source_count, confidence, record_count)) as found
     from ${name}
     where name_norm % $1 and similarity(name_norm, $1) >= ${MIN_SIMILARITY} and round(100 * confidence) >= $2
       and ($3::text is null or upper(${column('state')}) = upper($3))
       and ($4::text is null or regexp_replace(upper(${column('city')}), '[^[:alnum:]]', '', 'g') = $4)
       and ($5::text is null or ${column('zip5')} = $5)
       and ($6::text is null or $6 = any(sources))`,
    [
      text,
      leastTrust(filters),
      filters.state,
      filters.city && cityKey(spellCity(filters.city)),
      filters.zip,
      filters.source,
    ],
  );
  versions.add(rows[0].version);
  const candidates = (rows[0].found ?? []).map(([id, similarity, ...attested]) => {
    const cost = COSTS.missing + Math.round(COST_OF_NO_SIMILARITY * (1 - similarity));
    return { id, cost, rank: rankAmongEquals(id, standingOf(...attested)), score: scoreOf(cost), name: '' };
  });
  return candidates.sort(comparePlaces);
}
