import { readIntegers } from '../../db/integers.js';
import type { Client } from '../../db/pool.js';
import { sqlNumbers } from '../../identity/mention-key.js';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import type { Mentions } from '../../linkage/mentions.js';
import type { Outcome } from '../outcome.js';

/** Marks the rows whose record has a present assignment that meets a condition. */
export type Marker = (mentions: Mentions, condition: string) => Promise<Uint8Array>;

/** For one kind's publish, with conditions on other kinds. With `whole`, it reads each once for all the shares. */
export function rowMarker(client: Client, whole: boolean): Marker {
  const known = new Map<string, Uint8Array>();
  async function read({ record }: Mentions, condition: string): Promise<Uint8Array> {
    const [records] = await readIntegers(
      client,
      ['record_id'],
      `assignment where to_version is null and ${condition} ${whole ? '' : 'and record_id = any($1::int[])'}`,
      whole ? [] : [sqlNumbers(record)],
    );
    const marks = new Uint8Array(records.reduce((most, id) => Math.max(most, id + 1), 0));
    for (const id of records) marks[id] = 1;
    if (whole) known.set(condition, marks);
    return marks;
  }
  return async (mentions, condition) => {
    const marks = known.get(condition) ?? (await read(mentions, condition));
    const rows = new Uint8Array(mentions.table.size);
    return marks.length === 0 ? rows : rows.map((_, row) => marks[mentions.record[row]] ?? 0);
  };
}

/** Rows whose address is not served, and so may not stand in a golden record. */
export async function addressWithheld(mark: Marker, mentions: Mentions): Promise<Uint8Array | undefined> {
  const withheld = await mark(mentions, "not served and kind = 'address'");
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
export async function servedRows(mark: Marker, outcome: Outcome): Promise<Uint8Array> {
  const { kind, mentions, resolution, guidance } = outcome;
  const { cluster, clusterCount } = resolution;
  const isAddress = kind.name === 'address';
  const isTarget = mentions.sources.map((source) => source.matchTarget);
  const leaders = hiddenWith(kind.name).join();
  const hidden = await mark(mentions, `not served and kind = any('{${leaders}}')`);
  const matched =
    isAddress && isTarget.includes(true) ? await mark(mentions, "served and kind <> 'address'") : undefined;

  const suppressed = new Uint8Array(clusterCount);
  const backed = new Uint8Array(clusterCount);
  for (const row of guidance.suppressed) suppressed[cluster[row]] = 1;
  const marks = mentions.table.columns.suppress;
  for (let row = 0; row < hidden.length; row++) {
    const extent = marks?.values[marks.codes[row]];
    if (extent === 'entity') suppressed[cluster[row]] = 1;
    if (extent) hidden[row] = 1;
    if (!hidden[row] && (!isTarget[mentions.source[row]] || matched?.[row])) backed[cluster[row]] = 1;
  }
  return hidden.map((isHidden, row) => Number(!isHidden && backed[cluster[row]] && !suppressed[cluster[row]]));
}
