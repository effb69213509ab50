import { z } from 'zod';
import { MARTS } from '../db/marts.js';
import { inSnapshot, type Client, type Pool } from '../db/pool.js';
import { fieldsOf, profileOf } from '../ingest/fields.js';
import { conformBatch } from '../kinds/conform.js';
import { FIELDS, type Field } from '../kinds/fields.js';
import type { Kind, RecordBatch } from '../kinds/kind.js';
import { concatMentions, selectMentions, type Mentions } from '../linkage/mentions.js';
import type { Match } from '../linkage/resolver.js';
import { recordsWithKeys } from './blocking-index.js';
import { currentModel } from './models.js';
import { entitiesOf, settledRows } from './neighbourhood.js';
import { addressWithheld, rowMarker } from './publish/served.js';
import { readSettings, thresholdsOf } from './settings.js';

export const MAX_MATCH_RECORDS = 1000;
const MAX_CANDIDATES = 5;

export const matchResultSchema = z.object({
  decision: z.enum(['match', 'review', 'none']),
  reason: z.string(),
  candidates: z
    .array(z.object({ id: z.string(), name: z.string(), probability: z.number(), match_type: z.string() }))
    .describe('Best first.'),
});
export type MatchResult = z.infer<typeof matchResultSchema>;

const unmatched = (reason: string): MatchResult => ({ decision: 'none', reason, candidates: [] });
const NO_CANDIDATE = 'no_candidate';

/** Matches records given as fields. */
export function matchRecords(
  pool: Pool,
  kind: Kind,
  records: readonly Partial<Record<Field, string | number | null>>[],
) {
  const header = FIELDS.filter((field) => records.some((record) => record[field]));
  const columns = Object.fromEntries(header.map((field) => [field, field]));
  const source = { name: '', config: { kind: kind.name, name_order: 'given-first', columns }, inferred: {} };
  const rows = records.map((record) => header.map((field) => String(record[field] ?? '')));
  return matchRows(pool, kind, { source: profileOf(source), fields: fieldsOf(source, header, rows) });
}

/** Finds each row's entity among those served, with the scorer and model of the last run. It changes nothing. */
export async function matchRows(
  pool: Pool,
  kind: Kind,
  { source, fields }: Pick<RecordBatch, 'source' | 'fields'>,
): Promise<MatchResult[]> {
  const records = Uint32Array.from({ length: fields.size }, (_, row) => row);
  // Under a name that no stored source can have, since a source's rules bind only its own rows.
  const batch = {
    source: { ...source, name: '', hasSharedKeys: false },
    fields,
    records,
    keys: Array.from(records, String),
  };
  const named = conformBatch(batch, [kind])[kind.name] as Mentions;
  const probes = selectMentions(
    named,
    [...named.part.keys()].filter((row) => named.part[row] === 0),
  );

  const results = Array.from(records, () => unmatched(`no_${kind.name}_named`));
  if (probes.table.size === 0) return results;
  const found = await inSnapshot(pool, (client) => matchMentions(client, kind, probes));
  probes.record.forEach((row, at) => (results[row] = found[at] ?? unmatched(NO_CANDIDATE)));
  return results;
}

async function matchMentions(client: Client, kind: Kind, probes: Mentions): Promise<MatchResult[]> {
  const model = await currentModel(client, kind.name);
  if (!model) return [];
  const candidates = await recordsWithKeys(client, kind.name, kind.resolver.blockingKeys(probes, model).keys);
  if (candidates.length === 0) return [];
  const { mentions, entityIds } = await entitiesOf(client, kind, candidates);
  const settled = settledRows(entityIds, probes.table.size);
  const thresholds = thresholdsOf(await readSettings(client));
  const matches = kind.resolver.match(
    concatMentions([await withoutHiddenStreets(client, kind, mentions), probes]),
    settled,
    model,
    thresholds,
  );

  const idsOf = (match: Match) => match.candidates.slice(0, MAX_CANDIDATES).map(({ row }) => entityIds[row]);
  const names = await servedNames(client, kind, matches.flatMap(idsOf));
  return matches.map((match) => {
    const ids = idsOf(match);
    // An entity that is not served still competes, so that its record is not given to a namesake, but is never named.
    if (!names.has(ids[0])) return unmatched(NO_CANDIDATE);
    const candidates = ids.flatMap((id, at) => {
      const { probability, matchType } = match.candidates[at];
      const name = names.get(id);
      return name === undefined ? [] : { id, name, probability: Number(probability.toFixed(6)), match_type: matchType };
    });
    return { decision: match.decision, reason: match.reason, candidates };
  });
}

const STREET_COLUMNS = ['street_number', 'street_name', 'unit', 'po_box', 'zip4', 'lat', 'lon'];

/** A match on a suppressed address would confirm it to whoever guessed it. */
async function withoutHiddenStreets(client: Client, kind: Kind, mentions: Mentions): Promise<Mentions> {
  const withheld = kind.name !== 'address' && (await addressWithheld(rowMarker(client, false), mentions));
  if (!withheld) return mentions;
  const columns = { ...mentions.table.columns };
  for (const name of STREET_COLUMNS) {
    const column = columns[name];
    if (column) columns[name] = { ...column, codes: column.codes.map((code, row) => (withheld[row] ? 0 : code)) };
  }
  return { ...mentions, table: { ...mentions.table, columns } };
}

async function servedNames(client: Client, kind: Kind, ids: string[]): Promise<Map<string, string>> {
  const { name, idColumn } = MARTS[kind.name];
  const { rows } = await client.query<{ id: string; name: string }>({
    name: `names-of-${name}`,
    text: `select ${idColumn} as id, coalesce(${kind.nameColumn}, '') as name from ${name} where ${idColumn} = any($1)`,
    values: [ids],
  });
  return new Map(rows.map((row) => [row.id, row.name]));
}
