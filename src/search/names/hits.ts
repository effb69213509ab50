import { z } from 'zod';
import { MARTS } from '../../db/marts.js';
import { KINDS } from '../../kinds/registry.js';
import { NAMED_KINDS, searchWords, type NamedKind } from '../../pipeline/publish/names/words.js';
import { columnsAmong, martShape, TRUST_COLUMNS } from '../entities/columns.js';
import { LATEST_VERSION } from '../latest-version.js';
import type { Candidate, Search } from './candidates.js';

/** What tells one hit from another. None of it is private, so callers without a key see the same. */
const SUMMARY_COLUMNS = [
  'name',
  'type',
  'ein',
  'bill_number',
  'session',
  'status',
  'event_date',
  'city',
  'state',
  'zip5',
];

const hitColumns = (kind: NamedKind): string[] => [...columnsAmong(kind, SUMMARY_COLUMNS), ...TRUST_COLUMNS];

const commonShape = {
  id: z.string(),
  full_name: z.string().describe('The name that the entity is shown under.'),
  matched_name: z.string().describe('The one of its names that matched.'),
  score: z.number().describe('1 for a name that is just what was typed, and lower for each liberty taken.'),
};

export const hitSchema = (kind: NamedKind) =>
  z.object({ ...commonShape, kind: z.literal(kind), ...martShape(kind, hitColumns(kind)) });

export type Hit = z.infer<z.ZodObject<typeof commonShape>> & { kind: NamedKind } & Record<string, unknown>;

const hitQuery = (kind: NamedKind) => `
  select ${LATEST_VERSION}, json_agg(json_build_array(
    ${[MARTS[kind].idColumn, KINDS[kind].nameColumn, 'other_names', ...hitColumns(kind)].join()}))
  from unnest((select $1::text[])) as wanted (id),
  lateral (select * from ${MARTS[kind].name} where ${MARTS[kind].idColumn} = wanted.id limit 1) entity`;

const HIT_QUERIES = new Map(NAMED_KINDS.map((kind) => [kind, { text: hitQuery(kind), columns: hitColumns(kind) }]));

type Row = [id: string, name: string, otherNames: string[], ...summary: unknown[]];

export async function readHits({ db, kind, versions }: Search, candidates: Candidate[]): Promise<Hit[]> {
  if (candidates.length === 0) return [];
  const { text, columns } = HIT_QUERIES.get(kind) as { text: string; columns: string[] };
  const { rows } = await db.query<[number, Row[] | null]>({
    name: `name_hits_${kind}`,
    text,
    values: [`{${candidates.map(({ id }) => id).join()}}`],
    rowMode: 'array',
  });
  const [version, found] = rows[0];
  versions.add(version);
  const byId = new Map(found?.map((row) => [row[0], row]));
  return candidates.flatMap(({ id, score, name }) => {
    const row = byId.get(id);
    if (!row) return [];
    const [, shown, others] = row;
    const isMatched = (text: string) => searchWords(kind, text).join(' ') === name;
    const matched = others.length === 0 || isMatched(shown) ? shown : (others.find(isMatched) ?? shown);
    const hit: Hit = { id, kind, full_name: shown, matched_name: matched, score };
    columns.forEach((column, at) => (hit[column] = row[at + 3]));
    return hit;
  });
}
