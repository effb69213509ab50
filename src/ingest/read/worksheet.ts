import readWorkbook from 'read-excel-file/node';
import { isKnownHeader } from '../mapping/spellings.js';
import { LINES_SEARCHED } from './find-header.js';
import { textOfRow } from './pieces.js';

export interface WorksheetRequest {
  workbook: Uint8Array;
  /** Default: the first with a header that we know. */
  sheet?: string;
}

export interface Worksheet {
  /** Of the sheets that have rows. */
  names: string[];
  chosen?: string;
  csv: Uint8Array;
}

export async function readWorksheet({ workbook, sheet }: WorksheetRequest): Promise<Worksheet> {
  const sheets = (await readWorkbook(Buffer.from(workbook), { trim: false })).filter(({ data }) => data.length > 0);
  const chosen =
    sheet === undefined
      ? (sheets.find(({ data }) => hasKnownHeader(data)) ?? sheets.at(0))
      : sheets.find((each) => each.sheet === sheet);
  const lines = (chosen?.data ?? []).map((row) => textOfRow(row.map(cellText), ','));
  return {
    names: sheets.map((each) => each.sheet),
    chosen: chosen?.sheet,
    csv: Buffer.from(`\uFEFF${lines.join('\n')}`),
  };
}

/** Notes and cover pages often come before the sheet with the table. */
const hasKnownHeader = (rows: unknown[][]): boolean =>
  rows.slice(0, LINES_SEARCHED).some((row) => row.map(cellText).filter(isKnownHeader).length > 1);

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace('T00:00:00.000Z', '');
  return cell === null ? '' : `${cell as string | number | boolean}`;
}
