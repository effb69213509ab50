import { counted } from '../normalize/thousands.js';
import { Donors } from './donors.js';
import { cellsAt, tidyCell, type FieldCollector } from './fields.js';
import { keyIn, KeyLedger, keyReader } from './keys.js';
import { LIMITS } from './limits.js';
import { findColumn, mapColumns } from './mapping/columns.js';
import { NameSample } from './name-sample.js';
import type { Plan } from './plan.js';
import { hasHeader, parsePiece, regularCells, underHeader, type Piece, type Reject, type Rows } from './read/pieces.js';
import { countOf } from './read/text.js';
import { settingsOf, type SourceRow } from './source.js';

export interface KeyedRows {
  rows: string[][];
  lines: number[];
  keys: string[];
}

export interface ReadPiece extends Rows, KeyedRows {
  /** The first line with text that was not in the encoding of the file, or 0. */
  garbledLine: number;
}

/** Reads pieces under a load's header, with keys that `Reading` has yet to settle. It keeps no state. */
export function pieceReader(source: SourceRow, header: string[]): (piece: Piece) => ReadPiece {
  const settings = settingsOf(source);
  const keyOf = keyReader(header, settings);
  const mapped = [...mapColumns(header, settings).values()].flat();
  function faultOf(row: string[], key: string): string | undefined {
    if (key.length > LIMITS.keyLength) return `Its key is longer than the limit of ${LIMITS.keyLength} characters`;
    for (const at of mapped) {
      if (row[at].length > LIMITS.fieldLength)
        return `"${header[at]}" is longer than the limit of ${LIMITS.fieldLength} characters`;
    }
    return undefined;
  }
  return (piece) => {
    const parsed = parsePiece(piece);
    const read: ReadPiece = { ...parsed, rows: [], lines: [], keys: [], garbledLine: garbledLineOf(piece) };
    underHeader(header, piece.layout, parsed.rows).forEach((row, at) => {
      const key = keyOf(row, piece.layout);
      const line = parsed.lines[at];
      const reason = faultOf(row, key);
      if (reason) return void read.rejects.push({ file: piece.layout.file, line, reason, text: JSON.stringify(row) });
      read.rows.push(row);
      read.lines.push(line);
      read.keys.push(key);
    });
    return read;
  };
}

/** What `Reading` must hear of each piece. */
export type PieceNotes = Pick<ReadPiece, 'keys' | 'rejects' | 'shortLines' | 'garbledLine'>;

/** Reads pieces into a collector. Most have nothing to mend, reject or hash, and their rows are never made. */
export function pieceCollector(
  source: SourceRow,
  header: string[],
  into: FieldCollector,
): (piece: Piece) => PieceNotes {
  const readPiece = pieceReader(source, header);
  const { key } = settingsOf(source);
  const keyAt = key === null ? -1 : findColumn(header, key);
  return (piece) => {
    const cells = keyAt >= 0 && hasHeader(piece.layout, header) ? regularCells(piece) : undefined;
    if (cells && cells.longest <= Math.min(LIMITS.keyLength, LIMITS.fieldLength)) {
      const keys = cells.rowEnds.map((end) => keyIn(cells.cell(end - header.length + keyAt), piece.layout));
      if (!keys.includes('')) {
        into.addCells(cells);
        return { keys, rejects: [], shortLines: [], garbledLine: garbledLineOf(piece) };
      }
    }
    const { rows, keys, rejects, shortLines, garbledLine } = readPiece(piece);
    into.add(rows);
    return { keys, rejects, shortLines, garbledLine };
  };
}

/** Bytes that were no UTF-8, or UTF-8 that was taken for Windows-1252: `JosÃ©`, `Oâ€™Neil`. */
const GARBLED = /\uFFFD|Ã[\u00A1-\u00BF‘‰“]|â€/;

function garbledLineOf({ text, firstLine }: Piece): number {
  // Looking for single characters is many times quicker than the pattern.
  const at = ['\uFFFD', 'Ã', '€'].some((mark) => text.includes(mark)) ? text.search(GARBLED) : -1;
  return at < 0 ? 0 : firstLine + countOf(text.slice(0, at), '\n');
}

export interface Records extends KeyedRows {
  /** Its place among the load's files. */
  file: number;
  rejects: Reject[];
  /** In a source of transactions, the rows as they came; `rows` then holds the donors that are new. */
  transactions?: KeyedRows & { recordKeys: string[] };
}

class GuessedKeyRepeats extends Error {}

const REJECTS_SHOWN = 5;

/** One pass over a load's files, and what only the whole of them can tell. */
export class Reading {
  rows = 0;
  records = 0;
  rejected = 0;
  readonly firstRejects: Reject[] = [];
  readonly names = new NameSample();
  private readonly ledger: KeyLedger;
  private short = { count: 0, firstLine: 0 };
  private garbledLine = 0;

  private constructor(readonly plan: Plan) {
    this.ledger = new KeyLedger(plan.keyIsGuessed || !settingsOf(plan.source).transactions);
  }

  /** Runs `work`, and again from the start with hashes for keys if a column named `id` proves not to be unique. */
  static async run<T>(plan: Plan, work: (reading: Reading) => Promise<T>): Promise<T> {
    try {
      return await work(new Reading(plan));
    } catch (error) {
      if (!(error instanceof GuessedKeyRepeats)) throw error;
      const source = { ...plan.source, inferred: { ...plan.source.inferred, key: null } };
      return work(new Reading({ ...plan, source, keyIsGuessed: false, warnings: [...plan.warnings, error.message] }));
    }
  }

  async *pieces(onProgress?: (share: number) => void): AsyncGenerator<{ file: number; piece: Piece }> {
    const size = this.plan.tables.reduce((total, table) => total + table.input.size, 0);
    let done = 0;
    for (const [file, table] of this.plan.tables.entries()) {
      for await (const piece of table.pieces((bytes) => onProgress?.(Math.min(1, (done + bytes) / size))))
        yield { file, piece };
      done += table.input.size;
    }
  }

  async *read(onProgress?: (share: number) => void): AsyncGenerator<Records> {
    const { source, header } = this.plan;
    const settings = settingsOf(source);
    const mapping = mapColumns(header, settings);
    const namePlaces = source.config.name_order ? undefined : mapping.get('full_name');
    const donors = settings.transactions ? new Donors(mapping) : undefined;
    const readPiece = pieceReader(source, header);
    for await (const { file, piece } of this.pieces(onProgress)) {
      const read = readPiece(piece);
      const keys = this.settle(read);
      let records: Records = { file, rows: read.rows, lines: read.lines, keys, rejects: read.rejects };
      if (donors) {
        const { recordKeys, firsts, records: rows } = donors.collapse(read.rows, keys);
        const transactions = { rows: read.rows, lines: read.lines, keys, recordKeys };
        records = {
          ...records,
          rows,
          lines: firsts.map((at) => read.lines[at]),
          keys: firsts.map((at) => recordKeys[at]),
          transactions,
        };
      }
      this.records += records.rows.length;
      if (namePlaces) for (const row of records.rows) this.names.add(tidyCell(cellsAt(row, namePlaces)));
      yield records;
    }
  }

  /** Takes note of a piece, and gives its rows' final keys. Pieces must come in the order of the files. */
  settle(read: PieceNotes): string[] {
    const keys = read.keys.map((key) => this.ledger.settle(key));
    if (this.plan.keyIsGuessed && this.ledger.repeated > 0) {
      const [example] = this.ledger.repeatedExamples;
      throw new GuessedKeyRepeats(
        `"${this.plan.source.inferred.key}" is not unique (${example} repeats), so rows are keyed by their hash.`,
      );
    }
    this.rows += keys.length;
    this.rejected += read.rejects.length;
    this.firstRejects.push(...read.rejects.slice(0, REJECTS_SHOWN - this.firstRejects.length));
    this.short = {
      count: this.short.count + read.shortLines.length,
      firstLine: this.short.firstLine || read.shortLines[0],
    };
    this.garbledLine ||= read.garbledLine;
    return keys;
  }

  /** The source with what the whole pass has shown. */
  source(): Plan['source'] {
    const { source } = this.plan;
    const name_order = source.inferred.name_order ?? this.names.order();
    const has_shared_keys = source.inferred.has_shared_keys === true || this.ledger.repeated > 0;
    return { ...source, inferred: { ...source.inferred, name_order, has_shared_keys } };
  }

  get duplicateRows(): number {
    return this.ledger.duplicates;
  }

  get sharedKeyRows(): number {
    return this.ledger.repeated;
  }

  warnings(): string[] {
    const { repeated, repeatedExamples, hashed } = this.ledger;
    const { key } = settingsOf(this.plan.source);
    const found = [
      repeated > 0 &&
        `${counted(repeated, 'row shares', 'rows share')} a key with an earlier row (${key} ${[...repeatedExamples].join(', ')}). Rows that share a key are one entity, unless their names conflict.`,
      key !== null && hashed > 0 && `"${key}" is blank in ${counted(hashed, 'row')}; those are keyed by their hash.`,
      this.duplicateRows > 0 && `Copies of earlier rows were kept: ${counted(this.duplicateRows, 'row')}.`,
      this.short.count > 0 &&
        `Cells are missing at the end of ${counted(this.short.count, 'row')}, first on line ${this.short.firstLine}; they were read as blank.`,
      this.garbledLine > 0 &&
        `Some characters are garbled, first on line ${this.garbledLine}: the file mixes encodings, or was once opened in the wrong one. Export it again as UTF-8.`,
      this.rows === 0 && this.rejected === 0 && 'There is a header but no rows.',
    ];
    return [...this.plan.warnings, ...found.filter((warning) => warning !== false)];
  }
}
