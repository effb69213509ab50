import { format } from 'prettier';

/** Milliseconds, by the row of the table that they go in. */
export class Timings {
  readonly rows = new Map<string, number[]>();

  /** Also tells of it on stderr, where the slowest case of a row can be found. */
  add(row: string, what: string, milliseconds: number): void {
    this.rows.set(row, [...(this.rows.get(row) ?? []), milliseconds]);
    console.error(`${milliseconds.toFixed(1).padStart(10)} ms  ${what}`);
  }
}

const SECONDS_FROM_MS = 1000;

function rangeOf(times: number[]): string {
  const [least, most] = [Math.min(...times), Math.max(...times)];
  const [unit, scale] = most < SECONDS_FROM_MS ? ['ms', 1] : ['s', 1000];
  const ends = new Set([least, most].map((time) => Number((time / scale).toPrecision(2))));
  return `${[...ends].join(' to ')} ${unit}`;
}

/** A Markdown table with a column for each size. */
export function tableOf(sizes: Record<string, Timings>): Promise<string> {
  const columns = Object.values(sizes);
  const header = ['Route or command', ...Object.keys(sizes)];
  const body = [...columns[0].rows.keys()].map((row) => [
    row,
    ...columns.map(({ rows }) => rangeOf(rows.get(row) ?? [])),
  ]);
  const lines = [header, header.map(() => '-'), ...body].map((cells) => `| ${cells.join(' | ')} |`);
  return format(lines.join('\n'), { parser: 'markdown' });
}
