import type { Queryable } from '../../db/pool.js';
import { nameKeyTable } from '../../pipeline/publish/names/keys.js';
import type { NamedKind } from '../../pipeline/publish/names/words.js';
import { LATEST_VERSION } from '../latest-version.js';
import { facetPatterns, leastTrust, type NameFilters } from './filters.js';
import type { Vocabulary } from './vocabulary.js';

/** Hits come in the order of `cost`, then `rank`, then `id`. */
export interface Place {
  cost: number;
  rank: number;
  id: string;
}

export interface Candidate extends Place {
  score: number;
  /** The name that matched, as search words. */
  name: string;
}

export const comparePlaces = (a: Place, b: Place): number =>
  a.cost - b.cost || a.rank - b.rank || (a.id < b.id ? -1 : Number(a.id > b.id));

export interface Search {
  db: Queryable;
  kind: NamedKind;
  vocabulary: Vocabulary;
  query: string;
  /** The query's words. */
  typed: string[];
  filters: NameFilters;
  /** How many of the best hits are needed, from the very first. */
  wanted: number;
  /** The versions that its statements saw. */
  versions: Set<number>;
}

/**
 * A statement over a kind's key table. `select` gives one text column, `line`, and is handed the filter to apply. It
 * reads its own parameters, from $3, in subselects: hidden from the planner, they let one plan serve every search.
 */
export function keyQuery(name: string, select: (table: string, filter: string) => string) {
  const filter = 'trust >= (select $1::int) and facets like all ((select $2::text[])::text[])';
  return async ({ db, kind, filters, versions }: Search, ...values: unknown[]): Promise<string[][]> => {
    const { rows } = await db.query<[number, string | null]>({
      name: `${name}_${kind}`,
      text: `select ${LATEST_VERSION}, string_agg(line, ';') from (${select(nameKeyTable(kind), filter)}) found`,
      values: [leastTrust(filters), facetPatterns(filters), ...values],
      rowMode: 'array',
    });
    const [version, lines] = rows[0];
    versions.add(version);
    return lines?.split(';').map((line) => line.split(',')) ?? [];
  };
}
