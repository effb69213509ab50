import { UserError } from '../../normalize/errors.js';
import { LIMITS } from '../limits.js';
import { headerKey, isKnownHeader } from '../mapping/spellings.js';
import { presetOfFirstLine, PRESETS } from '../presets.js';
import { Cells } from './cells.js';
import { isBlank, type Layout } from './pieces.js';
import { mendQuotes } from './quotes.js';
import { countOf } from './text.js';

export interface HeaderHints {
  /** Column names to expect, besides the common ones. */
  columns?: readonly string[];
  /** The columns of a file that has no header row. */
  header?: readonly string[];
}

const DELIMITERS = [',', '\t', '|', ';'];
/** For a file of one column, whose cells may hold any of the others. */
const NO_DELIMITER = '\x1f';
export const LINES_SEARCHED = 30;

interface Candidate {
  delimiter: string;
  /** Counted from 0. */
  line: number;
  lineCount: number;
  cells: string[];
  known: number;
  filled: number;
}

/**
 * Finds the delimiter and the header together, below any title rows: they are the pair that gives the most column
 * names that we know. `headerLines` counts the lines above the first row of data.
 */
export function findHeader(file: string, start: string, hints: HeaderHints): { layout: Layout; headerLines: number } {
  const expected = new Set([...(hints.columns ?? []), ...(hints.header ?? [])].map(headerKey));
  const isKnown = (cell: string) =>
    cell.length <= LIMITS.keyLength && (expected.has(headerKey(cell)) || isKnownHeader(cell));
  const lines = start.split('\n', LINES_SEARCHED);
  const candidates = DELIMITERS.flatMap((delimiter) => candidatesOf(lines, delimiter, isKnown));
  const [best] = candidates.toSorted((a, b) => b.known - a.known || b.filled - a.filled || a.line - b.line);
  if (!best?.filled) throw new UserError(`${file} is empty`);

  const preset = presetOfFirstLine(lines.find((line) => !isBlank(line)) ?? '');
  const given = hints.header ?? (preset && PRESETS[preset].header);
  if (given && best.known < given.length / 2) {
    const fitting = candidates.find(({ cells }) => cells.length === given.length);
    if (fitting) return { layout: { file, header: [...given], delimiter: fitting.delimiter, preset }, headerLines: 0 };
    throw new UserError(
      `${file} should have ${given.length} columns, from ${given[0]} on, and has ${best.cells.length}`,
    );
  }

  const found = best.known > 0 ? best : (candidates.find(({ cells }) => cells.length === best.cells.length) ?? best);
  refuseWideHeader(file, found.cells.length);
  const delimiter = found.cells.length === 1 ? NO_DELIMITER : found.delimiter;
  return {
    layout: { file, header: distinctNames(found.cells), delimiter, headerRow: found.cells },
    headerLines: found.line + found.lineCount,
  };
}

function candidatesOf(lines: string[], delimiter: string, isKnown: (cell: string) => boolean): Candidate[] {
  return lines.map((text, line) => {
    // A column's name can be wrapped over lines.
    const whole = countOf(text, '"') % 2 === 0 ? text : lines.slice(line).join('\n');
    const cells =
      new Cells(mendQuotes(`${whole}\n`, { delimiter, width: 0 }, true).mended, delimiter).rows().at(0) ?? [];
    const names = new Set(cells.filter((cell) => !isBlank(cell)));
    const known = [...names].slice(0, LIMITS.columns).filter(isKnown).length;
    return { delimiter, line, lineCount: 1 + countOf(cells.join(''), '\n'), cells, known, filled: names.size };
  });
}

export function refuseWideHeader(file: string, columns: number): void {
  if (columns <= LIMITS.columns) return;
  throw new UserError(`${file} has more than the limit of ${LIMITS.columns} columns`, 'too_large');
}

function distinctNames(cells: string[]): string[] {
  const names = new Set<string>();
  cells.forEach((cell, at) => {
    const typed = cell.replace(/\s+/g, ' ').trim() || `column_${at + 1}`;
    let name = typed;
    for (let copy = 2; names.has(name); copy++) name = `${typed} (${copy})`;
    names.add(name);
  });
  return [...names];
}
