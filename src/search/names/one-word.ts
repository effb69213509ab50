import { firstKeyOf, KEYS_PER_WORD } from '../../pipeline/publish/names/keys.js';
import { misfit } from '../../pipeline/publish/names/words.js';
import { comparePlaces, keyQuery, type Candidate, type Search } from './candidates.js';
import { namesIn, scoreOf } from './scoring.js';
import { COSTS, termOf } from './terms.js';
import type { Entry } from './vocabulary.js';

const FIRST_COMPLETIONS = 16;
/** Room for an entity that two words both bring, and for the ties at the end. */
const SPARE_ROWS = 4;
const GROWTH = 4;

// Reads each word's entities in their final order, word after word, and stops when it has enough.
const readRanked = keyQuery(
  'name_ranks',
  (table, filter) => `
    select word.turn::text || ',' || (rank_key - word.first)::text || ',' || entity_id || ',' || names as line
    from unnest((select $3::bigint[])) with ordinality as word (first, turn),
    lateral (
      select rank_key, entity_id, names from ${table}
      where rank_key between word.first and word.first + ${KEYS_PER_WORD - 1} and ${filter}
      order by rank_key limit (select $4::int)
    ) filed
    limit (select $4::int)`,
);

/** What one typed word may stand for, with costs, best first. Unless `whole`, the list stops among the completions. */
function meaningsOf({ kind, vocabulary, typed: [word] }: Search, loose: boolean, most: number) {
  const meanings = new Map<string, number>([[word, COSTS.exact]]);
  const offer = (other: Entry, cost: number) => meanings.has(other.word) || meanings.set(other.word, cost);
  if (kind !== 'person') for (const synonym of vocabulary.synonyms(word)) offer(synonym, COSTS.abbreviation);
  // With one word to go by, a name that begins with what was typed is likelier meant than a nickname.
  const completions = vocabulary.completions(word, most);
  for (const completion of completions) offer(completion, COSTS.unfinished);
  const whole = completions.length < most;
  const others = whole ? termOf(kind, vocabulary, word, true, loose).alternatives : [];
  for (const { entry, cost } of others) offer(entry, Math.max(cost, COSTS.shortened));
  return { meanings: [...meanings], whole };
}

/** Its `cost` is the turn of the word that found it. */
export interface OneWordCandidate extends Candidate {
  /** The cost that its score stands for, which never falls from one candidate to the next. */
  liberty: number;
}

/**
 * The best `wanted` entities for one word, or more. They are stored in order, so a common word costs no more than a
 * rare one. A loose search is for when the strict one found none, and does not read that one's words again.
 */
export async function matchOneWord(search: Search, loose: boolean): Promise<OneWordCandidate[]> {
  const found = new Map<string, OneWordCandidate>();
  const isCommon = search.vocabulary.count(search.typed[0]) > search.wanted;
  let completions = loose ? Infinity : isCommon ? 0 : FIRST_COMPLETIONS;
  let limit = search.wanted + SPARE_ROWS;
  const read = new Set(loose ? meaningsOf(search, false, completions).meanings.map(([word]) => word) : []);
  for (;;) {
    const { meanings, whole } = meaningsOf(search, loose, completions);
    const unread = meanings.filter(([word]) => !read.has(word));
    const lines = await readRanked(search, `{${unread.map(([word]) => firstKeyOf(word)).join()}}`, limit);
    const rows = lines
      .map(([turn, rank, id, names]) => ({ cost: read.size + Number(turn) - 1, rank: Number(rank), id, names }))
      .sort(comparePlaces);
    const cut = rows.length === limit ? rows[limit - 1] : undefined;
    for (const { cost, rank, id, names } of rows) {
      // The limit may have fallen among equals, of which it kept an arbitrary few.
      if (cost === cut?.cost && rank === cut.rank) break;
      const [word, wordCost] = unread[cost - read.size];
      const fit = found.has(id) ? undefined : bestFit(search, word, names);
      if (!fit) continue;
      const liberty = cost === 0 ? fit.misfit : Math.max(wordCost, COSTS.reworded);
      found.set(id, { id, cost, rank, name: fit.name, score: scoreOf(liberty), liberty });
    }
    if (found.size >= search.wanted || (whole && !cut)) return [...found.values()];
    for (const [word] of unread.slice(0, cut && cut.cost - read.size)) read.add(word);
    if (cut) limit *= GROWTH;
    else completions = Math.max(FIRST_COMPLETIONS, completions * GROWTH ** 2);
  }
}

function bestFit({ kind }: Search, word: string, names: string): { name: string; misfit: number } | undefined {
  let best;
  for (const name of namesIn(names)) {
    const words = name.split(' ');
    const at = words.indexOf(word);
    const fit = at < 0 ? Infinity : misfit(kind, words, [at]);
    if (fit < (best?.misfit ?? Infinity)) best = { name, misfit: fit };
  }
  return best;
}
