import type { Client } from '../../db/pool.js';
import { sqlNumbers } from '../../identity/mention-key.js';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import type { Outcome } from '../outcome.js';

type Scope = Pick<Outcome, 'mentions' | 'whole'>;

/** Marks the rows whose record has a present assignment that meets the condition. */
async function rowsWhoseRecordHas(client: Client, { mentions, whole }: Scope, condition: string): Promise<Uint8Array> {
  const { rows } = await client.query<{ ids: number[] | null }>(
    `select json_agg(record_id) as ids from assignment
     where to_version is null and ${condition} ${whole ? '' : 'and record_id = any($1::int[])'}`,
    whole ? [] : [sqlNumbers(mentions.record)],
  );
  const records = new Set(rows[0].ids);
  if (records.size === 0) return new Uint8Array(mentions.table.size);
  return Uint8Array.from(mentions.record, (record) => Number(records.has(record)));
}

/** Rows whose address is not served, and so may not stand in a golden record. */
export async function addressWithheld(client: Client, scope: Scope): Promise<Uint8Array | undefined> {
  const withheld = await rowsWhoseRecordHas(client, scope, "not served and kind = 'address'");
  return withheld.includes(1) ? withheld : undefined;
}

/** The kinds whose hidden mention hides this kind's mention on the same row, which would otherwise give it away. */
export function hiddenWith(kind: KindName): KindName[] {
  if (kind === 'person') return [];
  return kind === 'address' ? KIND_NAMES.filter((other) => other !== kind) : ['person'];
}

/**
 * Which rows are served. An entity is not when it is suppressed, or has only a match target's rows. A single row can
 * be hidden too, while its address or meeting is still served through others.
 */
export async function servedRows(client: Client, outcome: Outcome): Promise<Uint8Array> {
  const { kind, mentions, resolution, guidance } = outcome;
  const { cluster, clusterCount } = resolution;
  const isAddress = kind.name === 'address';
  const isTarget = mentions.sources.map((source) => source.matchTarget);
  const leaders = hiddenWith(kind.name).join();
  const hidden = await rowsWhoseRecordHas(client, outcome, `not served and kind = any('{${leaders}}')`);
  const matched =
    isAddress && isTarget.includes(true)
      ? await rowsWhoseRecordHas(client, outcome, "served and kind <> 'address'")
      : undefined;

  const suppressed = new Uint8Array(clusterCount);
  const backed = new Uint8Array(clusterCount);
  for (const row of guidance.suppressed) suppressed[cluster[row]] = 1;
  const marks = mentions.table.columns.suppress;
  for (let row = 0; row < hidden.length; row++) {
    const mark = marks?.values[marks.codes[row]];
    if (mark === 'entity') suppressed[cluster[row]] = 1;
    if (mark) hidden[row] = 1;
    if (!hidden[row] && (!isTarget[mentions.source[row]] || matched?.[row])) backed[cluster[row]] = 1;
  }
  return hidden.map((isHidden, row) => Number(!isHidden && backed[cluster[row]] && !suppressed[cluster[row]]));
}
