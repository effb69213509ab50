import type { RecordBatch } from '../kinds/kind.js';
import { FieldCollector, profileOf } from './fields.js';
import type { FileSource } from './files.js';
import { planLoad, type Plan } from './plan.js';
import type { Input } from './read/input.js';
import { pieceCollector, Reading } from './records.js';
import { linksInto, settingsOf } from './source.js';
import { summarize, type ReadSummary } from './summary.js';

/** @param alongside The other sources that are read with it, whose configs may link to it. */
export function planFiles(files: FileSource, inputs: Input[], alongside: readonly FileSource[] = []): Promise<Plan> {
  const links = linksInto(
    files.name,
    alongside.map(({ name, config = {} }) => ({ name, config })),
  );
  return planLoad({ name: files.name, config: { ...files.config, ...files.overrides }, inferred: { links } }, inputs);
}

/** A source's files as one batch, with no database, and with the keys that `import` would give. */
export function readBatch(
  plan: Plan,
  onProgress?: (share: number) => void,
): Promise<{ batch: RecordBatch; summary: ReadSummary }> {
  return Reading.run(plan, async (reading) => {
    const collector = new FieldCollector(reading.plan.source, reading.plan.header);
    const collect = settingsOf(plan.source).transactions ? collectDonors : collectRows;
    const keys = await collect(reading, collector, onProgress);
    const fields = collector.table();
    reading.names.addFrom(fields);
    const records = new Uint32Array(keys.length).map((_, row) => row);
    const batch = { source: profileOf(reading.source()), fields, keys, records };
    return { batch, summary: summarize(reading) };
  });
}

async function collectRows(reading: Reading, collector: FieldCollector, onProgress?: (share: number) => void) {
  const collectPiece = pieceCollector(reading.plan.source, reading.plan.header, collector);
  const keys: string[] = [];
  for await (const { piece } of reading.pieces(onProgress)) {
    for (const key of reading.settle(collectPiece(piece))) keys.push(key);
  }
  reading.records = reading.rows;
  return keys;
}

async function collectDonors(reading: Reading, collector: FieldCollector, onProgress?: (share: number) => void) {
  const keys: string[] = [];
  for await (const records of reading.read(onProgress)) {
    // Copies: a few donors would keep alive the text of all the transactions around them.
    collector.add(structuredClone(records.rows));
    for (const key of structuredClone(records.keys)) keys.push(key);
  }
  return keys;
}

/** Reads a source of transactions again, for each row's key and the key of the record that it collapsed to. */
export async function* readTransactionKeys(plan: Plan, summary: ReadSummary) {
  const source = { ...plan.source, inferred: { ...plan.source.inferred, key: summary.mapping.key } };
  const reading = await Reading.run({ ...plan, source, keyIsGuessed: false }, (started) => Promise.resolve(started));
  for await (const { transactions } of reading.read()) if (transactions) yield transactions;
}
