const NEEDS_CARE = /^[=+\-@\t\r]|[",\r\n]/;
const FORMULA_START = /^[=+\-@\t\r]/;
const NUMBER = /^-\d+(\.\d+)?(e[+-]?\d+)?$/i;

export type CsvCell = string | number | boolean | null | undefined;

/** A cell that a spreadsheet would run as a formula gets a leading apostrophe; negative numbers stay numbers. */
export function csvCell(cell: CsvCell): string {
  if (typeof cell !== 'string') return `${cell ?? ''}`;
  if (!NEEDS_CARE.test(cell)) return cell;
  const text = FORMULA_START.test(cell) && !NUMBER.test(cell) ? `'${cell}` : cell;
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

export const csvLine = (cells: readonly CsvCell[]): string => `${cells.map(csvCell).join(',')}\n`;
