import { copyCell, copyLines } from '../../db/copy.js';
import { MARTS, type Mart } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import { goldenRows, type Built } from '../../golden/golden-blocks.js';
import type { GoldenOptions } from '../../golden/golden-records.js';
import { NO_ID } from '../../identity/id.js';
import type { MartRow } from '../../kinds/kind.js';
import { rowsOf } from '../../linkage/groups.js';
import { Dictionary } from '../../normalize/dictionary.js';
import { hash53, mix32 } from '../../normalize/hash.js';
import type { Identified } from './identified.js';
import type { MartIndex } from './mart-index.js';

const PAGE_ROWS = 50_000;

export interface MartChange {
  /** Served before and after, with other content. */
  updatedIds: string[];
  rowsWritten: number;
}

/** Brings a kind's mart, and the tables that follow from it, to the outcome by writing only the rows that differ. */
export async function writeMart(
  client: Client,
  version: number,
  { outcome, identity, clusters }: Identified,
  served: Uint8Array,
  options: GoldenOptions,
  indexes: readonly MartIndex[],
  onProgress?: (share: number) => void,
): Promise<MartChange> {
  const { kind, mentions, scope } = outcome;
  const mart = MARTS[kind.name];
  const columns = mart.columns.filter((column) => column !== 'content_hash');
  const { ids } = identity;
  const allServed = !served.includes(0);
  const membersOf = (cluster: number) =>
    allServed ? rowsOf(clusters, cluster) : rowsOf(clusters, cluster).filter((row) => served[row]);
  const build = (wanted: number[]) => goldenRows(kind, mentions, options, { ids, membersOf }, wanted);

  const oldIds =
    scope && ids.filter((_, cluster) => identity.carried.values[cluster] !== NO_ID).concat(identity.goneIds);
  const stored = await storedHashes(client, mart, oldIds);
  const places = stored.placesOf(ids);
  const shown = [...ids.keys()].filter((cluster) => allServed || membersOf(cluster).length > 0);
  const toWrite = shown.filter((cluster) => places[cluster] < 0);
  const updatedIds: string[] = [];
  const isKept = new Uint8Array(stored.ids.length);
  for (const built of build(shown.filter((cluster) => places[cluster] >= 0))) {
    const place = places[built.entity];
    if (stored.hashes[place] === hashOf(lineOf(columns, built.row), built)) isKept[place] = 1;
    else {
      toWrite.push(built.entity);
      updatedIds.push(ids[built.entity]);
    }
  }
  const staleIds = stored.ids.filter((_, place) => !isKept[place]);
  if (toWrite.length === 0 && staleIds.length === 0) return { updatedIds, rowsWritten: 0 };

  if (staleIds.length > 0) {
    for (const index of indexes) await index.retract(client, staleIds);
    await client.query(`delete from ${mart.name} where ${mart.idColumn} = any($1)`, [staleIds]);
  }
  function* lines() {
    let written = 0;
    for (const built of build(toWrite)) {
      if (++written % PAGE_ROWS === 0) onProgress?.(written / toWrite.length);
      const line = lineOf(columns, built.row);
      yield `${line}${hashOf(line, built)}\n`;
      for (const index of indexes) index.add(built.row, built.mentions, built.placed);
    }
  }
  await copyLines(client, mart.name, [...columns, 'content_hash'], lines());
  for (const index of indexes) await index.write(client, version);
  return { updatedIds, rowsWritten: toWrite.length };
}

function lineOf(columns: readonly string[], row: MartRow): string {
  const cells = new Array<string>(columns.length + 1).fill('');
  for (let at = 0; at < columns.length; at++) cells[at] = copyCell(row[columns[at]]);
  return cells.join('\t');
}

/** The members count as content: the tables that follow from the mart are made from them too. */
function hashOf(line: string, { mentions, placed }: Built): number {
  let hash = hash53(line) % 2 ** 52;
  for (const row of placed) hash += mix32(mentions.record[row]) >>> 8;
  return hash;
}

async function storedHashes(client: Client, { name, idColumn }: Mart, only?: string[]) {
  const known = new Dictionary();
  const hashes: number[] = [];
  await client.query(
    `declare stored_hashes cursor for select ${idColumn}, content_hash::float8 from ${name}
     ${only ? `where ${idColumn} = any($1)` : ''}`,
    only ? [only] : [],
  );
  for (let more = true; more;) {
    const text = `fetch ${PAGE_ROWS} from stored_hashes`;
    const { rows } = await client.query<[string, number]>({ text, rowMode: 'array' });
    known.codeAll(rows.length, (at) => rows[at][0]);
    for (const [, hash] of rows) hashes.push(hash);
    more = rows.length === PAGE_ROWS;
  }
  await client.query('close stored_hashes');
  /** Where each id stands among those stored, or -1. */
  const placesOf = (ids: readonly string[]) => {
    const codes = hashes.length === 0 ? new Uint32Array(ids.length) : known.codeAll(ids.length, (at) => ids[at]);
    return new Int32Array(codes).map((code) => (code <= hashes.length ? code - 1 : -1));
  };
  return { ids: known.values.slice(1), hashes, placesOf };
}
