import { comparePlaces, keyQuery, rankAmongEquals, type Candidate, type Search } from './candidates.js';
import { probesOf } from './probes.js';
import { namesIn, scoreOf, Scorer } from './scoring.js';
import { readingsOf } from './terms.js';
import { KEYS_PER_WORD, UNPAIRED } from '../../pipeline/publish/names/keys.js';

/** Patterns hold only letters, digits, spaces and `%`, so quotes are all that they need. */
const patternArray = (patterns = ['%']): string => `{"${patterns.join('","')}"}`;
const FAMILY_NAME_FIRST = /^[^,]+,(?!\s*(jr|sr|ii|iii|iv)\b)\s*\S/i;

// The order and the unknown limit make the planner walk the index, which for a short range beats building a bitmap.
const readRanges = keyQuery(
  'name_ranges',
  (table, filter) => `
    select entity_id || ',' || standing::text || ',' || names as line
    from unnest((select $3::bigint[]), (select $4::bigint[])) as probe (first, last),
    lateral (
      select entity_id, standing, names from ${table}
      where pair_key between probe.first and probe.last and ${filter}
        and (probe.first % ${KEYS_PER_WORD} <> ${UNPAIRED}
          or names like any ((select $5::text[])::text[]) and names like any ((select $6::text[])::text[]))
      order by pair_key limit (select null::bigint)
    ) filed`,
);

/** Every entity with a name that fits all the typed words, best first. All are scored before any is left out. */
export async function matchManyWords(search: Search, loose: boolean): Promise<Candidate[]> {
  const { kind, vocabulary, typed } = search;
  const inverted = kind === 'person' && FAMILY_NAME_FIRST.test(search.query);
  const best = new Map<string, Candidate>();
  const readings = readingsOf(kind, vocabulary, typed, loose);
  // A single word as typed is the business of `matchOneWord`.
  for (const reading of typed.length > 1 ? readings : readings.slice(1)) {
    const { ranges, sieves } = probesOf(kind, vocabulary, reading);
    const [firsts, lasts] = [0, 1].map((end) => `{${ranges.map((range) => range[end]).join()}}`);
    const scorer = new Scorer(kind, reading, inverted);
    for (const [id, standing, names] of await readRanges(
      search,
      firsts,
      lasts,
      patternArray(sieves[0]),
      patternArray(sieves[1]),
    )) {
      for (const name of namesIn(names)) {
        const cost = scorer.costOf(name);
        if (cost >= (best.get(id)?.cost ?? Infinity)) continue;
        best.set(id, { id, cost, rank: rankAmongEquals(id, Number(standing)), score: scoreOf(cost), name });
      }
    }
  }
  return [...best.values()].sort(comparePlaces);
}
