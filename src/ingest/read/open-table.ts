import { UserError } from '../../normalize/errors.js';
import { countLegendRows } from './asides.js';
import { findHeader, refuseWideHeader, type HeaderHints } from './find-header.js';
import type { Input } from './input.js';
import { cellsOfJson } from './json-lines.js';
import { parsePiece, type Layout, type Piece, type Rows } from './pieces.js';
import { mendQuotes } from './quotes.js';
import { countOf, readLines } from './text.js';
import { unpack, type UnpackOptions } from './unpack.js';

export type TableOptions = HeaderHints & UnpackOptions;

export interface OpenTable {
  input: Input;
  layout: Layout;
  header: string[];
  /** The first rows. */
  sample: Rows;
  warnings: string[];
  /** Each call reads the file from its start. */
  pieces(onBytesRead?: (bytes: number) => void): AsyncGenerator<Piece>;
  rows(): AsyncGenerator<Rows>;
}

const START_LENGTH = 1 << 15;
const JSON_OBJECT = /^((```|#|\/\/).*\n){0,20}\s*\{\s*["}]/;
const OTHER_FORMAT = /^\s*(\[\s*[[{]|\{\s*\n|<[?!a-z])/i;

/** Opens CSV, TSV, pipes, semicolons, JSON Lines or xlsx, packed or not, telling them apart by their content. */
export async function openTable(input: Input, options: TableOptions = {}): Promise<OpenTable> {
  const bytes = await unpack(input, options);
  const lines = (onBytesRead: (bytes: number) => void = () => undefined) =>
    readLines(input.name, bytes.read(onBytesRead), options.partial);

  let start = '';
  for await (const text of lines()) if ((start += text).length >= START_LENGTH) break;
  if (OTHER_FORMAT.test(start)) {
    throw new UserError(
      `${input.name} is a JSON, XML or HTML document; save it as CSV, or with one JSON object a line`,
    );
  }
  const { layout, headerLines } = JSON_OBJECT.test(start)
    ? { layout: { file: input.name, header: await jsonColumns(input.name, lines()) }, headerLines: 0 }
    : findHeader(input.name, start, options);

  let sampled = '';
  for await (const piece of cutPieces([start], layout, headerLines)) sampled += piece.text;
  const sample = settleLegend({ layout, text: sampled, firstLine: headerLines + 1 });
  const pieces: OpenTable['pieces'] = (onBytesRead) => cutPieces(lines(onBytesRead), layout, headerLines);
  return {
    input,
    layout,
    header: layout.header,
    sample,
    warnings: bytes.warnings,
    pieces,
    async *rows() {
      for await (const piece of pieces()) yield parsePiece(piece);
    },
  };
}

/** Notes in the layout which of the first rows describe the columns, and gives the others. */
function settleLegend(start: Piece): Rows {
  const { layout } = start;
  const parsed = parsePiece(start);
  const count = layout.headerRow ? countLegendRows(layout.header, parsed.rows) : 0;
  if (count === 0) return parsed;
  layout.legendEnd = parsed.lines[count - 1];
  return parsePiece(start);
}

/** Any line may bring a new key, so all are read. */
async function jsonColumns(file: string, runs: AsyncIterable<string>): Promise<string[]> {
  const columns = new Set<string>();
  for await (const text of runs) {
    for (const json of text.slice(0, -1).split('\n')) {
      for (const column of cellsOfJson(json)?.keys() ?? []) columns.add(column);
    }
    refuseWideHeader(file, columns.size);
  }
  return [...columns];
}

async function* cutPieces(runs: AsyncIterable<string> | string[], layout: Layout, headerLines: number) {
  const { delimiter, header } = layout;
  let firstLine = 1;
  let rest = '';
  function* cut(text: string, isLast: boolean): Generator<Piece> {
    for (; firstLine <= headerLines && text; firstLine++) text = text.slice(text.indexOf('\n') + 1);
    if (delimiter) ({ mended: text, rest } = mendQuotes(text, { delimiter, width: header.length }, isLast));
    if (text) yield { layout, text, firstLine };
    firstLine += countOf(text, '\n');
  }
  for await (const text of runs) yield* cut(rest + text, false);
  yield* cut(rest, true);
}
