import { pathToFileURL } from 'node:url';
import type { Pool } from '../src/db/pool.js';
import { httpClient, type HttpClient } from './http-client.js';
import { latencyOf, type Latency } from './latency.js';
import { startMeilisearch } from './meilisearch.js';

export interface NameBenchOptions {
  /** A running server with no rate limit, and a key for it. */
  origin: string;
  key: string;
  /** Its database, in which the set is published. */
  pool: Pool;
  setDirectory: string;
  /** The paths of `name-queries.mjs` and of the Meilisearch program. */
  nameQueriesModule: string;
  meilisearch: string;
  perStyle?: number;
  loadSeconds?: number;
}

interface Query {
  style: string;
  q: string;
  state: string;
}
type Search = (query: Query) => Promise<string[]>;
/** Milliseconds, and the share of searches with the name sought in the top ten, by style and for `all`. */
export type StyleFigures = Record<string, { p50: number; p95: number; found: number }>;

interface Yardstick {
  nameQueries(directory: string, perStyle: number, skip: number): Query[];
  measure(queries: Query[], search: Search): Promise<StyleFigures>;
}

export interface EngineFigures {
  unfiltered: StyleFigures;
  byState: StyleFigures;
  requestsPerSecond: number;
}

export interface NameFigures {
  people: number;
  namesake: EngineFigures;
  meilisearch: EngineFigures;
  personDetail: Latency;
}

const CONNECTIONS = 32;
const DETAILS = 2000;

/** Measures name search beside Meilisearch on the same people, with the same queries and the same HTTP client. */
export async function benchNames(options: NameBenchOptions): Promise<NameFigures> {
  const { pool, setDirectory, perStyle = 250, loadSeconds = 5 } = options;
  const yardstick = (await import(pathToFileURL(options.nameQueriesModule).href)) as Yardstick;
  // Both engines warm up on other people than those they are measured on.
  const everything = yardstick.nameQueries(setDirectory, 3 * perStyle, 0);
  const third = (which: number) => everything.filter((_, at) => at % 3 === which);
  const measure = async (search: (query: Query, filtered: boolean) => Promise<string[]>): Promise<EngineFigures> => {
    for (const filtered of [false, true]) await yardstick.measure(third(0), (query) => search(query, filtered));
    return {
      unfiltered: await yardstick.measure(third(1), (query) => search(query, false)),
      byState: await yardstick.measure(third(2), (query) => search(query, true)),
      requestsPerSecond: await throughput(everything, (query) => search(query, false), loadSeconds),
    };
  };

  const ours = httpClient(options.origin, options.key);
  const peer = await startMeilisearch(options.meilisearch, pool);
  try {
    // The server loads its address indexes when it starts, and this waits until that is over.
    await ours.call('GET', '/v1/addresses/search?q=1+main');
    const meilisearch = await measure(({ q, state }, filtered) => peer.search(q, filtered ? state : undefined));
    const namesake = await measure(async ({ q, state }, filtered) => {
      const parameters = new URLSearchParams({ q, limit: '10', ...(filtered && { state }) });
      const { data } = await ours.call<{ data: { full_name: string }[] }>('GET', `/v1/persons/search?${parameters}`);
      return data.map((hit) => hit.full_name);
    });
    return { people: peer.people, namesake, meilisearch, personDetail: await timeDetails(ours, pool) };
  } finally {
    ours.close();
    await peer.stop();
  }
}

async function throughput(queries: Query[], search: Search, seconds: number): Promise<number> {
  const start = performance.now();
  let sent = 0;
  // A prime stride mixes the styles, which come one after another.
  const connection = async () => {
    while (performance.now() - start < 1000 * seconds) await search(queries[(7919 * sent++) % queries.length]);
  };
  await Promise.all(Array.from({ length: CONNECTIONS }, connection));
  return Math.round((1000 * sent) / (performance.now() - start));
}

async function timeDetails(client: HttpClient, pool: Pool): Promise<Latency> {
  const { rows } = await pool.query<{ id: string }>(
    'select master_person_id as id from mdm_person order by random() limit $1',
    [2 * DETAILS],
  );
  return latencyOf(rows, ({ id }) => client.call('GET', `/v1/persons/${id}`));
}
