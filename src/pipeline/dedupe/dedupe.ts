import { planFiles, readTransactionKeys } from '../../ingest/batches.js';
import { csvCell } from '../../ingest/csv-output.js';
import type { FileSource } from '../../ingest/files.js';
import type { Plan } from '../../ingest/plan.js';
import type { Input } from '../../ingest/read/input.js';
import { settingsOf } from '../../ingest/source.js';
import type { ReadSummary } from '../../ingest/summary.js';
import type { KindName } from '../../kinds/fields.js';
import type { Kind } from '../../kinds/kind.js';
import { KINDS } from '../../kinds/registry.js';
import { concatPacked, type PackedMentions } from '../../linkage/packed.js';
import { writeText } from '../../normalize/bytes.js';
import { Dictionary } from '../../normalize/dictionary.js';
import type { Mentions } from '../../linkage/mentions.js';
import type { Model, Resolution, ResolveOptions } from '../../linkage/resolver.js';
import { sumOf } from '../../normalize/sum.js';
import { ANSWER_BYTES, Answers } from './answers.js';
import { conformSource, type ConformedRows, type ConformedSource } from './conform-source.js';

export interface DedupeOptions extends Pick<ResolveOptions, 'thresholds' | 'threads' | 'onProgress'> {
  /** Resolves the rows' addresses, whatever else the rows describe. */
  addresses: boolean;
  /** The least input for which one more thread is started to read. */
  bytesPerThread?: number;
  onRead?: (summary: ReadSummary) => void;
  onResolved?: (kind: Kind, mentions: Mentions, resolution: Resolution) => Promise<void>;
}

export interface Deduped {
  kinds: { kind: KindName; mentions: number; entities: number; review: number; model: Model }[];
  /** The output file, in pieces. The inputs must stay open while it is read. */
  csv: AsyncIterable<Buffer>;
}

type Source = ConformedSource & { plan: Plan };

/** A thread spends about a second on starting and warming up, which less input than this does not repay. */
const BYTES_PER_THREAD = 16 << 20;
/** Each holds about 300 MB, and more would set the peak of memory. */
const MOST_READING_THREADS = 4;
const PIECE_ROWS = 8192;

/** Resolves files in memory, by the same conformers and resolvers as a run. */
export async function dedupe(files: (FileSource & { inputs: Input[] })[], options: DedupeOptions): Promise<Deduped> {
  const plans: Plan[] = [];
  for (const source of files) plans.push(await planFiles(source, source.inputs, files));
  const sources = await conformSources(plans, options);

  const parts = sources.flatMap((source) => source.parts);
  const answers = new Answers(sumOf(parts, (part) => part.keys.length));
  const kinds: Deduped['kinds'] = [];
  for (const kind of Object.values(KINDS)) {
    const mentions = takeMentions(parts, kind.name);
    if (mentions.table.size === 0) continue;
    const resolution = await kind.resolver.resolve(mentions, { ...options, constraints: { same: [], different: [] } });
    answers.note(kind, mentions, resolution);
    await options.onResolved?.(kind, mentions, resolution);
    const { clusterCount, review, model } = resolution;
    kinds.push({
      kind: kind.name,
      mentions: mentions.table.size,
      entities: clusterCount,
      review: review.length,
      model,
    });
  }
  return { kinds, csv: csvPieces(sources, answers) };
}

/** Joins one kind's mentions, with `record` counted through all the parts, and takes them out of the parts. */
function takeMentions(parts: readonly ConformedRows[], kind: KindName): Mentions {
  const pieces: PackedMentions[] = [];
  const keys: string[][] = [];
  let first = 0;
  for (const part of parts) {
    const piece = part.mentions[kind];
    delete part.mentions[kind];
    if (piece) {
      const { record } = piece;
      const own = new Array<string>(record.length);
      for (let at = 0; at < record.length; at++) {
        own[at] = part.keys[record[at]];
        record[at] += first;
      }
      pieces.push(piece);
      keys.push(own);
    }
    first += part.keys.length;
  }
  return concatPacked(pieces, keys);
}

async function conformSources(plans: Plan[], options: DedupeOptions): Promise<Source[]> {
  const bytes = sumOf(plans, (plan) => sumOf(plan.tables, (table) => table.input.size));
  const count = Math.min(
    options.threads,
    MOST_READING_THREADS,
    Math.floor(bytes / (options.bytesPerThread ?? BYTES_PER_THREAD)),
  );
  const threads = count > 1 ? new (await import('./conform-threads.js')).ConformThreads(count, bytes) : undefined;
  try {
    const sources = await Promise.all(
      plans.map(async (plan) => {
        const own = options.addresses ? 'address' : settingsOf(plan.source).kind;
        // A business among a list's people is resolved with the organizations.
        const kinds: KindName[] = own === 'person' ? [own, 'organization'] : [own];
        const onProgress = (share: number) => options.onProgress?.(`reading ${plan.source.name}`, share);
        return { plan, ...(await conformSource(plan, kinds, threads, onProgress)) };
      }),
    );
    for (const { summary } of sources) options.onRead?.(summary);
    return sources;
  } finally {
    // They give back their memory while resolving starts.
    void threads?.close();
  }
}

async function* csvPieces(sources: readonly Source[], answers: Answers): AsyncGenerator<Buffer> {
  yield Buffer.from('source,source_pk,resolved_id,match_probability\n');
  let first = 0;
  for (const { plan, parts, summary } of sources) {
    const { name } = plan.source;
    const start = `${csvCell(name)},`;
    for (const { keys } of parts) {
      const lines = (shownKeys: string[], rowOf: (line: number) => number) => {
        const cells = shownKeys.map(csvCell);
        const bytes = Buffer.allocUnsafe(sumOf(cells, (cell) => 3 * (start.length + cell.length) + ANSWER_BYTES));
        let end = 0;
        for (let line = 0; line < cells.length; line++) {
          const row = rowOf(line);
          end = writeText(bytes, writeText(bytes, end, start), cells[line]);
          end = answers.write(bytes, end, first + row, name, keys[row]);
        }
        return bytes.subarray(0, end);
      };
      if (settingsOf(plan.source).transactions) {
        const donors = new Dictionary();
        for (const key of keys) donors.code(key);
        for await (const read of readTransactionKeys(plan, summary)) {
          yield lines(read.keys, (line) => donors.code(read.recordKeys[line]) - 1);
        }
      } else {
        for (let from = 0; from < keys.length; from += PIECE_ROWS) {
          yield lines(keys.slice(from, from + PIECE_ROWS), (line) => from + line);
        }
      }
      first += keys.length;
    }
  }
}
