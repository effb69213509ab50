import { z } from 'zod';
import { inSnapshot, type Pool, type Queryable } from '../../db/pool.js';
import { NAMED_KINDS, type NamedKind } from '../../pipeline/publish/names/words.js';
import { LATEST_VERSION } from '../latest-version.js';
import { comparePlaces, type Candidate, type Search } from './candidates.js';
import type { NameFilters } from './filters.js';
import { readHits, type Hit } from './hits.js';
import { matchManyWords } from './many-words.js';
import { matchEin, matchTrigrams } from './mart-matches.js';
import { matchOneWord } from './one-word.js';
import { typedWords } from './terms.js';
import { VocabularyCache } from './vocabulary-cache.js';

/** A search takes its hits from the first of these that finds any. */
const STAGES: ((search: Search) => Promise<Candidate[]>)[] = [
  matchEin,
  async (search) => (search.typed.length === 1 ? matchOneWord(search, false) : []),
  (search) => matchManyWords(search, false),
  async (search) => (search.typed.length === 1 ? matchOneWord(search, true) : []),
  (search) => matchManyWords(search, true),
  matchTrigrams,
];

/** No search is paged further than this. */
const MAX_HITS = 100_000;

const whole = z.number().int().min(0);
/** The last hit of a page: its stage, cost, rank and id, and how many hits there were up to it. */
export const positionSchema = z.tuple([
  whole.max(STAGES.length - 1),
  whole,
  whole,
  z.string().max(16),
  whole.max(MAX_HITS),
]);
export type Position = z.infer<typeof positionSchema>;

export interface NameQuery extends NameFilters {
  q: string;
  limit: number;
  cursor?: Position;
}

export interface HitPage {
  hits: Hit[];
  next?: Position;
}

const searches = new WeakMap<Pool, NameSearch>();

/** A database's name search. Routes share one, since it holds the vocabularies. */
export function nameSearchOf(pool: Pool): NameSearch {
  let search = searches.get(pool);
  if (!search) searches.set(pool, (search = new NameSearch(pool)));
  return search;
}

export class NameSearch {
  private readonly caches: Record<NamedKind, VocabularyCache>;

  constructor(private readonly pool: Pool) {
    const caches = NAMED_KINDS.map((kind) => [kind, new VocabularyCache(pool, kind)]);
    this.caches = Object.fromEntries(caches) as typeof this.caches;
  }

  /** Loads the vocabularies, which the first searches would otherwise wait for. */
  async warm(): Promise<void> {
    const { rows } = await this.pool.query<{ version: number }>(`select ${LATEST_VERSION} as version`);
    for (const cache of Object.values(this.caches)) await cache.catchUp(rows[0].version, true);
  }

  /** One page of hits, all from one published version. */
  async search(kind: NamedKind, query: NameQuery): Promise<HitPage> {
    return (await this.fromOneVersion([kind], query))[0];
  }

  /** The best hits of all kinds. */
  async searchAll(query: NameQuery, kinds: readonly NamedKind[] = NAMED_KINDS): Promise<Hit[]> {
    const pages = await this.fromOneVersion(kinds, query);
    return pages
      .flatMap(({ hits }) => hits)
      .sort((a, b) => b.score - a.score)
      .slice(0, query.limit);
  }

  private async fromOneVersion(kinds: readonly NamedKind[], query: NameQuery): Promise<HitPage[]> {
    const versions = new Set<number>();
    const pages = await Promise.all(kinds.map((kind) => this.read(this.pool, kind, query, versions)));
    const latest = Math.max(0, ...versions);
    if (versions.size <= 1 && !kinds.some((kind) => this.caches[kind].isBehind(latest))) return pages;
    // A publish came before or between the statements. Only then is a snapshot worth its two more round trips.
    for (const [at, kind] of kinds.entries()) await this.caches[kind].catchUp(latest, pages[at].hits.length === 0);
    return inSnapshot(this.pool, async (client) => {
      for (const [at, kind] of kinds.entries()) pages[at] = await this.read(client, kind, query, versions);
      return pages;
    });
  }

  private async read(db: Queryable, kind: NamedKind, query: NameQuery, versions: Set<number>): Promise<HitPage> {
    const typed = typedWords(kind, query.q);
    if (typed.length === 0) return { hits: [] };
    const { limit, cursor } = query;
    const [firstStage, cost, rank, id, before] = cursor ?? [0, -1, 0, '', 0];
    const { vocabulary } = this.caches[kind];
    const search: Search = {
      db,
      kind,
      vocabulary,
      typed,
      query: query.q,
      filters: query,
      wanted: before + limit + 1,
      versions,
    };

    for (let stage = firstStage; stage < STAGES.length; stage++) {
      let found: Candidate[];
      let rest: Candidate[];
      // Entities that were published since the last page can stand before the cursor, and then more must be read.
      for (; ; search.wanted = 2 * found.length) {
        found = await STAGES[stage](search);
        rest = cursor ? found.filter((candidate) => comparePlaces(candidate, { cost, rank, id }) > 0) : found;
        if (rest.length > limit || found.length < search.wanted || search.wanted > MAX_HITS) break;
      }
      if (rest.length === 0 && !cursor) continue;
      const hits = await readHits(search, rest.slice(0, limit));
      const last = rest[limit - 1];
      const passed = found.length - rest.length + limit;
      return {
        hits,
        next: rest.length > limit && passed <= MAX_HITS ? [stage, last.cost, last.rank, last.id, passed] : undefined,
      };
    }
    return { hits: [] };
  }
}
