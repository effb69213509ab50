import { withCommas } from '../normalize/thousands.js';

const REDRAW_MS = 100;
const LOGGED_EVERY_MS = 5000;
const CLEAR_LINE = '\r\x1b[K';

let lastProgress = process.stderr.isTTY ? 0 : performance.now();
let drawn = false;

export function clearProgress(): void {
  if (drawn) process.stderr.write(CLEAR_LINE);
  drawn = false;
}

/** Says how far the work is. Call it as often as you like: a terminal redraws one line, and a log gets a few. */
export function progress(text: string): void {
  const { isTTY, columns } = process.stderr;
  if (performance.now() - lastProgress < (isTTY ? REDRAW_MS : LOGGED_EVERY_MS)) return;
  lastProgress = performance.now();
  process.stderr.write(isTTY ? CLEAR_LINE + text.slice(0, (columns || 80) - 1) : `${text}\n`);
  drawn = isTTY;
}

/** A line for the person at the terminal, on stderr. */
export function note(text: string): void {
  clearProgress();
  process.stderr.write(`${text}\n`);
}

/** A result, on stdout. */
export function print(text: string): void {
  clearProgress();
  process.stdout.write(`${text}\n`);
}

export const printJson = (value: unknown): void => print(JSON.stringify(value, null, 2));

type Cell = string | number | boolean | Date | null | undefined;

function cellText(cell: Cell): string {
  if (cell instanceof Date) return cell.toISOString().replace(/\.\d+/, '');
  // Control characters in data must not drive the terminal.
  return typeof cell === 'number' ? withCommas(cell) : `${cell ?? ''}`.replace(/\p{Cc}/gu, ' ');
}

/** Rows in aligned columns, under their keys. */
export function formatTable(rows: readonly Record<string, Cell>[]): string {
  const columns = Object.keys(rows[0] ?? {}).map((key) => {
    const cells = [key, ...rows.map((row) => cellText(row[key]))];
    const width = cells.reduce((widest, cell) => Math.max(widest, cell.length), 0);
    const numeric = rows.some((row) => typeof row[key] === 'number');
    return cells.map((cell) => (numeric ? cell.padStart(width) : cell.padEnd(width)));
  });
  return (columns[0] ?? [])
    .map((_, line) =>
      columns
        .map((cells) => cells[line])
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}
