import { z } from 'zod';
import type { Pool } from '../../db/pool.js';
import type { Field } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';
import { UserError } from '../../normalize/errors.js';
import { matchRecords, type MatchResult } from '../../pipeline/match.js';
import { searchWords } from '../../pipeline/publish/names/words.js';
import { filterSchema, MAX_QUERY_LENGTH } from '../names/filters.js';
import type { Hit } from '../names/hits.js';
import { nameSearchOf } from '../names/name-search.js';
import { scoreOf } from '../names/scoring.js';
import { COSTS } from '../names/terms.js';
import {
  ALL_PROPERTIES,
  named,
  namedSchema,
  PLACE_PROPERTIES,
  PROPERTIES,
  RECONCILED_KINDS,
  type ReconciledKind,
} from './vocabulary.js';

export const MAX_QUERIES = 100;
const MAX_CANDIDATES = 100;
const USUAL_CANDIDATES = 5;
/** A name is matched unseen only if it is as typed, in any order, and no other is even a nickname away. */
const SURE_SCORE = scoreOf(COSTS.reordered);
const RIVAL_SCORE = scoreOf(COSTS.nickname + COSTS.reordered);
/** Where more than a name was given and did not agree, the name alone earns at most this share. */
const NAME_ALONE = 0.5;

const valueSchema = z.union([
  z.string(),
  z.number(),
  z.boolean(),
  z.object({ id: z.string(), name: z.string().optional() }),
]);
const typeSchema = z.enum(RECONCILED_KINDS);

const querySchema = z.object({
  query: z.string().nullish(),
  type: z.union([typeSchema, z.array(typeSchema), z.literal('')]).nullish(),
  limit: z.int().min(0).nullish(),
  properties: z
    .array(z.object({ pid: z.string(), v: z.union([valueSchema, z.array(valueSchema)]).nullish() }))
    .max(100)
    .nullish(),
});
export type Query = z.infer<typeof querySchema>;

export const queriesSchema = z
  .record(z.string(), querySchema)
  .refine((queries) => Object.keys(queries).length <= MAX_QUERIES, `at most ${MAX_QUERIES} queries in a batch`);

const candidateSchema = z.object({
  ...namedSchema.shape,
  description: z.string().optional(),
  type: z.array(namedSchema),
  score: z.number(),
  match: z.boolean(),
});
type Candidate = z.infer<typeof candidateSchema>;

export const resultsSchema = z.record(z.string(), z.object({ result: z.array(candidateSchema) }));

type Fields = Partial<Record<Field, string>>;

const isPlace = (field: string): boolean => PLACE_PROPERTIES.some((place) => place === field);

function fieldsOf({ properties }: Query, anonymous: boolean): Fields {
  const fields: Fields = {};
  for (const { pid, v } of properties ?? []) {
    const field = ALL_PROPERTIES.find((known) => known === (pid === 'zip5' ? 'zip' : pid));
    if (!field) throw new UserError(`To reconcile by, a property must be one of ${ALL_PROPERTIES.join(', ')}`);
    // Otherwise a caller could learn whose an address or a phone number is.
    if (anonymous && !isPlace(field)) throw new UserError(`The property ${field} needs an API key`);
    const [value] = [v ?? []].flat();
    const text = String((typeof value === 'object' ? (value.name ?? value.id) : value) ?? '').trim();
    if (text) fields[field] = text.slice(0, MAX_QUERY_LENGTH);
  }
  return fields;
}

export const describeHit = (hit: Hit): string =>
  [hit.matched_name !== hit.full_name && `Also ${hit.matched_name}`, hit.type, hit.city, hit.state]
    .filter(Boolean)
    .join(', ');

const kindsOf = ({ type }: Query): readonly ReconciledKind[] =>
  type && type.length > 0 ? [...new Set([type].flat())] : RECONCILED_KINDS;

/** Answers a batch. Queries with properties go through the linker; names are searched as well, or instead. */
export async function reconcile(
  pool: Pool,
  batch: Record<string, Query>,
  anonymous: boolean,
): Promise<z.infer<typeof resultsSchema>> {
  const queries = Object.entries(batch).map(([key, query]) => ({
    key,
    name: (query.query ?? '').slice(0, MAX_QUERY_LENGTH).toWellFormed(),
    kinds: kindsOf(query),
    fields: fieldsOf(query, anonymous),
    limit: Math.min(query.limit || USUAL_CANDIDATES, MAX_CANDIDATES),
    found: [] as Candidate[],
  }));
  for (const kind of RECONCILED_KINDS) {
    const ofKind = queries.filter(({ kinds }) => kinds.includes(kind));
    const detailed = ofKind.filter(({ fields }) => PROPERTIES[kind].some((field) => fields[field]));
    const records = detailed.map(({ name, fields }) => ({
      [kind === 'person' ? 'full_name' : 'name']: name,
      ...fields,
    }));
    const matches = records.length > 0 ? await matchRecords(pool, KINDS[kind], records) : [];
    for (const query of ofKind)
      query.found.push(...(await candidatesOf(pool, kind, query, matches[detailed.indexOf(query)])));
  }
  return Object.fromEntries(
    queries.map(({ key, found, limit }) => {
      // A name that is sure of two kinds is sure of neither.
      if (found.filter(({ match }) => match).length > 1) for (const candidate of found) candidate.match = false;
      return [
        key,
        { result: found.sort((a, b) => Number(b.match) - Number(a.match) || b.score - a.score).slice(0, limit) },
      ];
    }),
  );
}

async function candidatesOf(
  pool: Pool,
  kind: ReconciledKind,
  { name, fields, limit }: { name: string; fields: Fields; limit: number },
  linked: MatchResult | undefined,
): Promise<Candidate[]> {
  const search = (filters: unknown) =>
    nameSearchOf(pool).search(kind, { ...filterSchema.safeParse(filters).data, q: name, limit: limit + 1 });
  const placed = await search(fields);
  const moved = placed.hits.length === 0 && Object.keys(fields).some(isPlace);
  const { hits } = moved ? await search({}) : placed;
  const onlyPlace = Object.keys(fields).every(isPlace);
  // A name and a place where that name is not found are too little to match unseen, whatever the linker makes of them.
  const isLinked = linked?.decision === 'match' && !(moved && onlyPlace && hits.length > 0);
  const byName = !moved && onlyPlace && !isLinked;
  const isWhole = kind !== 'person' || searchWords(kind, name).filter((word) => word.length > 1).length > 1;
  const sure =
    byName &&
    isWhole &&
    hits[0]?.score >= SURE_SCORE &&
    (hits[1]?.score ?? 0) < (kind === 'person' ? RIVAL_SCORE : SURE_SCORE);

  const type = [named(kind)];
  const percent = (share: number) => Math.round(1000 * share) / 10;
  const found = new Map<string, Candidate>();
  for (const [at, hit] of hits.entries()) {
    const score = percent(hit.score * (byName ? 1 : NAME_ALONE));
    found.set(hit.id, {
      id: hit.id,
      name: hit.full_name,
      description: describeHit(hit),
      type,
      score,
      match: sure && at === 0,
    });
  }
  for (const [at, { id, name: shown, probability }] of linked?.candidates.entries() ?? []) {
    const known = found.get(id);
    const match = known?.match || (at === 0 && isLinked);
    found.set(id, { ...known, id, name: shown, type, score: Math.max(known?.score ?? 0, percent(probability)), match });
  }
  return [...found.values()];
}
