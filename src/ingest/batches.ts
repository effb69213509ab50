import type { RecordBatch } from '../kinds/kind.js';
import type { Table } from '../linkage/table.js';
import { FieldCollector, profileOf } from './fields.js';
import { withInputs, type FileSource } from './files.js';
import { planLoad, type Plan } from './plan.js';
import type { Input } from './read/input.js';
import type { Piece } from './read/pieces.js';
import { pieceReader, Reading, type ReadPiece } from './records.js';
import { linksInto, settingsOf, type SourceRow } from './source.js';
import { summarize, type ReadSummary } from './summary.js';

/** Plain data in and out, so that `mapPieces` can run in any thread. */
export interface MapJob {
  source: SourceRow;
  header: string[];
  pieces: Piece[];
}

export interface MappedPieces {
  fields: Table;
  pieces: Pick<ReadPiece, 'keys' | 'rejects' | 'shortLines' | 'garbled'>[];
}

export function mapPieces({ source, header, pieces }: MapJob): MappedPieces {
  const readPiece = pieceReader(source, header);
  const collector = new FieldCollector(source, header);
  const read = pieces.map((piece) => {
    const { rows, keys, rejects, shortLines, garbled } = readPiece(piece);
    collector.add(rows);
    return { keys, rejects, shortLines, garbled };
  });
  return { fields: collector.table(), pieces: read };
}

export interface BatchOptions {
  /** The other sources that are read with it, whose configs may link to it. */
  alongside?: readonly FileSource[];
  /** Hands out `mapPieces` jobs of about this many characters, each of which becomes a batch. Default: one batch. */
  threads?: { jobLength: number; map(job: MapJob): Promise<MappedPieces> };
  onProgress?: (share: number) => void;
}

export interface FileBatches {
  batches: RecordBatch[];
  summary: ReadSummary;
}

type Part = Pick<RecordBatch, 'fields' | 'keys'>;

/** A source's files as batches, with no database, and with the keys that `import` would give. */
export function readFileBatches(files: FileSource, options: BatchOptions = {}): Promise<FileBatches> {
  return withInputs(files.paths, async (inputs) =>
    readBatches(await planFiles(files, inputs, options.alongside), options),
  );
}

export function readBatches(plan: Plan, { threads, onProgress }: BatchOptions = {}): Promise<FileBatches> {
  return Reading.run(plan, async (reading) => {
    const inThreads = threads && !settingsOf(plan.source).transactions;
    const parts = await (inThreads ? readInJobs(reading, threads, onProgress) : readHere(reading, onProgress));
    const source = profileOf(reading.source());
    let next = 0;
    const batches = parts.map((part) => ({
      ...part,
      source,
      records: new Uint32Array(part.keys.length).map(() => next++),
    }));
    return { batches, summary: summarize(reading) };
  });
}

function planFiles(files: FileSource, inputs: Input[], alongside: readonly FileSource[] = []): Promise<Plan> {
  const links = linksInto(
    files.name,
    alongside.map(({ name, config = {} }) => ({ name, config })),
  );
  return planLoad({ name: files.name, config: { ...files.config, ...files.overrides }, inferred: { links } }, inputs);
}

async function readHere(reading: Reading, onProgress: BatchOptions['onProgress']): Promise<Part[]> {
  const collector = new FieldCollector(reading.plan.source, reading.plan.header);
  const keys: string[] = [];
  for await (const records of reading.read(onProgress)) {
    // Copies: a few donors would keep alive the text of all the transactions around them.
    collector.add(records.transactions ? structuredClone(records.rows) : records.rows);
    for (const key of records.transactions ? structuredClone(records.keys) : records.keys) keys.push(key);
  }
  return [{ fields: collector.table(), keys }];
}

async function readInJobs(
  reading: Reading,
  threads: NonNullable<BatchOptions['threads']>,
  onProgress: BatchOptions['onProgress'],
): Promise<Part[]> {
  const { source, header } = reading.plan;
  const jobs: Promise<MappedPieces>[] = [];
  let pieces: Piece[] = [];
  let length = 0;
  const handOut = () => {
    const job = threads.map({ source, header, pieces });
    // It is awaited below; until then, its failure must not count as unhandled.
    job.catch(() => undefined);
    jobs.push(job);
    [pieces, length] = [[], 0];
  };
  for await (const { piece } of reading.pieces(onProgress)) {
    if (length >= threads.jobLength) handOut();
    pieces.push(piece);
    length += piece.text.length;
  }
  handOut();

  const parts: Part[] = [];
  for (const job of jobs) {
    const mapped = await job;
    parts.push({
      fields: mapped.fields,
      keys: ([] as string[]).concat(...mapped.pieces.map((piece) => reading.settle(piece))),
    });
    reading.records = reading.rows;
    for (const name of mapped.fields.columns.full_name?.values ?? []) reading.names.add(name);
  }
  return parts;
}

/** Reads a source of transactions again, for each row's key and the key of the record that it collapsed to. */
export function readTransactionKeys(
  files: FileSource,
  { summary }: FileBatches,
  onKeys: (keys: string[], recordKeys: string[]) => Promise<void> | void,
  alongside?: readonly FileSource[],
): Promise<void> {
  return withInputs(files.paths, async (inputs) => {
    const plan = await planFiles(files, inputs, alongside);
    plan.source.inferred.key = summary.mapping.key;
    await Reading.run({ ...plan, keyIsGuessed: false }, async (reading) => {
      for await (const { transactions } of reading.read())
        if (transactions) await onKeys(transactions.keys, transactions.recordKeys);
    });
  });
}
