import { keyQuery, type Candidate, type Search } from './candidates.js';
import { matchOneWord } from './one-word.js';
import { probesOf } from './probes.js';
import { namesIn, scoreOf, Scorer } from './scoring.js';
import { Shortlist } from './shortlist.js';
import { readingsOf, type Reading } from './terms.js';
import { KEYS_PER_WORD, UNPAIRED } from '../../pipeline/publish/names/keys.js';

/** Patterns hold only letters, digits, spaces and `%`, so quotes are all that they need. */
const patternArray = (patterns = ['%']): string => `{"${patterns.join('","')}"}`;
const FAMILY_NAME_FIRST = /^[^,]+,(?!\s*(jr|sr|ii|iii|iv)\b)\s*\S/i;

const LINE = `entity_id || ',' || standing::text || ',' || names as line`;

// The order and the unknown limit make the planner walk the index, which for a short range beats building a bitmap.
const filedRows = (table: string, filter: string) => `
  unnest((select $3::bigint[]), (select $4::bigint[])) as probe (first, last),
  lateral (
    select entity_id, standing, names from ${table}
    where pair_key between probe.first and probe.last and ${filter}
      and (probe.first % ${KEYS_PER_WORD} <> ${UNPAIRED}
        or names like any ((select $5::text[])::text[]) and names like any ((select $6::text[])::text[]))
    order by pair_key limit (select null::bigint)
  ) filed`;

const readRanges = keyQuery('name_ranges', (table, filter) => `select ${LINE} from ${filedRows(table, filter)}`);

// Entities with the same names cost the same, so of those only the best can be among the hits that are wanted.
const readCrowdedRanges = keyQuery(
  'name_crowds',
  (table, filter) => `
    select ${LINE} from (
      select filed.*, dense_rank() over (partition by names order by standing, entity_id) as place
      from ${filedRows(table, filter)}
    ) ranked where place <= (select $7::int)`,
);

/** When even the rarest word has more entities than this, thinning them first is worth a sort in the database. */
export const CROWD = 30_000;

/** The best `wanted` of the entities with a name that fits all the typed words, best first. */
export async function matchManyWords(search: Search, loose: boolean): Promise<Candidate[]> {
  const { kind, vocabulary, typed } = search;
  const shortlist = new Shortlist(search.wanted);
  const readings = readingsOf(kind, vocabulary, typed, loose);
  // A single word as typed is the business of `matchOneWord`.
  for (const reading of typed.length > 1 ? readings : readings.slice(1)) {
    await (reading.terms.length === 1 ? offerRanked : offerScored)(search, reading, shortlist);
  }
  return shortlist.best();
}

/** Rewording left one word, as it does of `Senator Smith`, and a word's entities are stored in order. */
async function offerRanked(search: Search, { terms, cost: rewording }: Reading, shortlist: Shortlist): Promise<void> {
  const found = await matchOneWord({ ...search, typed: [terms[0].word] }, false);
  for (const { id, name, liberty, cost: turn, rank } of found) {
    const cost = rewording + liberty;
    shortlist.offer({ id, name, cost, rank: turn * KEYS_PER_WORD + rank, score: scoreOf(cost) });
  }
}

async function offerScored(search: Search, reading: Reading, shortlist: Shortlist): Promise<void> {
  const { kind, vocabulary } = search;
  const { ranges, sieves, entities } = probesOf(kind, vocabulary, reading);
  const [firsts, lasts] = [0, 1].map((end) => `{${ranges.map((range) => range[end]).join()}}`);
  const values = [firsts, lasts, patternArray(sieves[0]), patternArray(sieves[1])];
  // A bill's name has its number and its title, so few share one.
  const rows = await (entities > CROWD && kind !== 'bill'
    ? readCrowdedRanges(search, ...values, search.wanted)
    : readRanges(search, ...values));
  const scorer = new Scorer(kind, reading, kind === 'person' && FAMILY_NAME_FIRST.test(search.query));
  for (const [id, standing, names] of rows) {
    const rank = Number(standing);
    if (!shortlist.admits({ id, rank, cost: reading.cost })) continue;
    for (const name of namesIn(names)) {
      const cost = scorer.costOf(name);
      if (cost < Infinity) shortlist.offer({ id, cost, rank, score: scoreOf(cost), name });
    }
  }
}
