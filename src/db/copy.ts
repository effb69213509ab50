import { pipeline } from 'node:stream/promises';
import { from as copyFrom, to as copyTo } from 'pg-copy-streams';
import type { Client } from './pool.js';

export type CopyCell = string | number | boolean | null | undefined | readonly (string | number)[];

const NEEDS_ESCAPE = /[\\\t\n\r\0]/;
const ESCAPES: Record<string, string> = { '\\': '\\\\', '\t': '\\t', '\n': '\\n', '\r': '\\r', '\0': '' };
const CHUNK_CHARACTERS = 1 << 16;

/** Text as COPY reads it. PostgreSQL cannot hold NUL, so that is left out. */
export const copyText = (text: string): string =>
  NEEDS_ESCAPE.test(text) ? text.replace(/[\\\t\n\r\0]/g, (character) => ESCAPES[character]) : text;

const arrayElement = (element: string | number): string =>
  typeof element === 'number'
    ? `${element}`
    : `"${/["\\]/.test(element) ? element.replace(/["\\]/g, '\\$&') : element}"`;

export function copyCell(cell: CopyCell): string {
  if (typeof cell === 'string') return copyText(cell);
  if (cell === null || cell === undefined) return '\\N';
  if (typeof cell !== 'object') return `${cell}`;
  return cell.length === 0 ? '{}' : copyText(`{${cell.map(arrayElement).join(',')}}`);
}

export function copyLine(cells: readonly CopyCell[]): string {
  let line = copyCell(cells[0]);
  for (let at = 1; at < cells.length; at++) line += '\t' + copyCell(cells[at]);
  return line + '\n';
}

function* inChunks(lines: Iterable<string>): Generator<string> {
  let chunk = '';
  for (const line of lines) {
    chunk += line;
    if (chunk.length < CHUNK_CHARACTERS) continue;
    yield chunk;
    chunk = '';
  }
  if (chunk) yield chunk;
}

/** Streams data that is already in COPY's text format. Table and column names come from code, never from users. */
export async function copyChunks(
  client: Client,
  table: string,
  columns: readonly string[],
  chunks: Iterable<string | Buffer> | AsyncIterable<string | Buffer>,
): Promise<void> {
  const names = columns.map((column) => `"${column}"`).join(', ');
  await pipeline(chunks, client.query(copyFrom(`copy ${table} (${names}) from stdin`)));
}

const BINARY_HEADER_BYTES = 19;

/** The rows of a query with no parameters and no nulls, as raw cells. The driver would fetch bytes as hex, at twice the size. */
export async function readBinary(client: Client, query: string): Promise<Buffer[][]> {
  const bytes = Buffer.concat(await client.query(copyTo(`copy (${query}) to stdout (format binary)`)).toArray());
  const rows: Buffer[][] = [];
  let at = BINARY_HEADER_BYTES;
  const cell = () => bytes.subarray(at + 4, (at += 4 + bytes.readInt32BE(at)));
  for (let length; (length = bytes.readInt16BE(at)) >= 0;) {
    at += 2;
    rows.push(Array.from({ length }, cell));
  }
  return rows;
}

export const copyLines = (client: Client, table: string, columns: readonly string[], lines: Iterable<string>) =>
  copyChunks(client, table, columns, inChunks(lines));

export function copyRows(
  client: Client,
  table: string,
  columns: readonly string[],
  rows: Iterable<readonly CopyCell[]>,
) {
  function* lines() {
    for (const row of rows) yield copyLine(row);
  }
  return copyLines(client, table, columns, lines());
}
