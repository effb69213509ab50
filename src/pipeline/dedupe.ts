import { csvCell } from '../ingest/csv-output.js';
import { conformBatch, type MentionsByKind } from '../kinds/conform.js';
import type { KindName } from '../kinds/fields.js';
import type { RecordBatch } from '../kinds/kind.js';
import { KINDS } from '../kinds/registry.js';
import { concatMentions, type Mentions } from '../linkage/mentions.js';
import type { Model, Resolution, ResolveOptions } from '../linkage/resolver.js';
import { valueAt } from '../linkage/table.js';
import { hash32, mix32 } from '../normalize/hash.js';

export interface DedupeOptions extends Pick<ResolveOptions, 'thresholds' | 'threads' | 'onProgress'> {
  /** The kind that each row stands for. Default: its source's. */
  kind?: KindName;
  /** Model parameters to use in place of training. */
  pinned?: Partial<Record<KindName, Model['parameters']>>;
}

export interface Deduped {
  kinds: { kind: KindName; mentions: number; entities: number; review: number; model: Model }[];
  rows: number;
  /** The output file, in pieces. */
  csv: Iterable<string>;
}

interface Rows {
  source: string;
  keys: string[];
  first: number;
}

/** Each row's entity as two 32-bit halves, and how sure that is. */
interface Answers {
  high: Uint32Array;
  low: Uint32Array;
  probability: Float32Array;
  answered: Uint8Array;
}

/** Resolves files in memory, by the same conformers and resolvers as a run. */
export async function dedupe(batches: AsyncIterable<RecordBatch>, options: DedupeOptions): Promise<Deduped> {
  const inputs: Rows[] = [];
  const conformed: MentionsByKind[] = [];
  let rows = 0;
  for await (const batch of batches) {
    const own = options.kind ?? batch.source.kind;
    // A business among a list's people is resolved with the organizations.
    const kinds: KindName[] = own === 'person' && !options.kind ? [own, 'organization'] : [own];
    const records = Uint32Array.from(batch.keys, (_, row) => rows + row);
    conformed.push(
      conformBatch(
        { ...batch, records },
        kinds.map((kind) => KINDS[kind]),
      ),
    );
    inputs.push({ source: batch.source.name, keys: batch.keys, first: rows });
    rows += batch.keys.length;
    options.onProgress?.(`read ${rows.toLocaleString('en-US')} rows`, 0);
  }

  const answers: Answers = {
    high: new Uint32Array(rows),
    low: new Uint32Array(rows),
    probability: new Float32Array(rows),
    answered: new Uint8Array(rows),
  };
  const kinds: Deduped['kinds'] = [];
  for (const kind of Object.values(KINDS)) {
    const mentions = concatMentions(conformed.flatMap((batch) => batch[kind.name] ?? []));
    for (const batch of conformed) batch[kind.name] = undefined;
    if (mentions.table.size === 0) continue;
    const constraints = { same: [], different: [] };
    const resolution = await kind.resolver.resolve(mentions, {
      ...options,
      constraints,
      pinned: options.pinned?.[kind.name],
    });
    answer(answers, kind.name, mentions, resolution);
    const { clusterCount, review, model } = resolution;
    kinds.push({
      kind: kind.name,
      mentions: mentions.table.size,
      entities: clusterCount,
      review: review.length,
      model,
    });
  }
  return { kinds, rows, csv: csvPieces(inputs, answers) };
}

/** An entity is named by the least 64-bit hash of its members' keys, so row order does not change its id. */
function answer(answers: Answers, kind: KindName, mentions: Mentions, resolution: Resolution): void {
  const { table, keys, part, source, record } = mentions;
  const seeds = mentions.sources.map(({ name }) => hash32(`${kind} ${name}`));
  const high = new Uint32Array(resolution.clusterCount).fill(0xffffffff);
  const low = new Uint32Array(resolution.clusterCount);
  for (let row = 0; row < table.size; row++) {
    const cluster = resolution.cluster[row];
    // Rows that share a key can be kept apart, so the key alone does not tell them apart.
    const key = valueAt(table, 'shared_key', row)
      ? [keys[row], ...KINDS[kind].namesOf(mentions, row)].join()
      : keys[row];
    const seed = seeds[source[row]] + part[row];
    const hash = hash32(key, seed);
    if (hash > high[cluster]) continue;
    const second = hash32(key, mix32(seed));
    if (hash < high[cluster] || second > low[cluster]) low[cluster] = second;
    high[cluster] = hash;
  }
  for (let row = 0; row < table.size; row++) {
    if (answers.answered[record[row]]) continue;
    answers.answered[record[row]] = 1;
    answers.high[record[row]] = high[resolution.cluster[row]];
    answers.low[record[row]] = low[resolution.cluster[row]];
    answers.probability[record[row]] = resolution.probability[row];
  }
}

const PIECE_ROWS = 2048;
// Letters only, which no spreadsheet reads as a number or a date.
const LETTERS = 'BCDFGHJKMNPQRSTV';
const LETTER_PAIRS = Array.from({ length: 256 }, (_, byte) => LETTERS[byte >> 4] + LETTERS[byte & 15]);
const spell = (half: number): string =>
  LETTER_PAIRS[half >>> 24] +
  LETTER_PAIRS[(half >>> 16) & 255] +
  LETTER_PAIRS[(half >>> 8) & 255] +
  LETTER_PAIRS[half & 255];

function* csvPieces(inputs: readonly Rows[], { high, low, probability, answered }: Answers): Generator<string> {
  const scores = Array.from({ length: 10_001 }, (_, step) => `,${step / 10_000}\n`);
  yield 'source,source_pk,resolved_id,match_probability\n';
  for (const { source, keys, first } of inputs) {
    const start = `${csvCell(source)},`;
    const seed = hash32(source);
    for (let from = 0; from < keys.length; from += PIECE_ROWS) {
      let piece = '';
      for (let at = from; at < Math.min(from + PIECE_ROWS, keys.length); at++) {
        const row = first + at;
        // A row that names nothing stays alone, with no probability.
        const rest = answered[row]
          ? spell(high[row]) + spell(low[row]) + scores[Math.round(probability[row] * 10_000)]
          : `${spell(hash32(keys[at], seed))}${spell(hash32(keys[at], mix32(seed)))},\n`;
        piece += `${start}${csvCell(keys[at])},${rest}`;
      }
      yield piece;
    }
  }
}
