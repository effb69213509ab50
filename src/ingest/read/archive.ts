import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { finished } from 'node:stream/promises';
import readWorkbook from 'read-excel-file/node';
import yauzl from 'yauzl';
import { UserError } from '../../normalize/errors.js';
import { inMegabytes, LIMITS } from '../limits.js';
import { isKnownHeader } from '../mapping/spellings.js';
import { LINES_SEARCHED } from './find-header.js';
import type { Input } from './input.js';
import { textOfRow } from './pieces.js';
import type { UnpackOptions } from './unpack.js';

const MAX_ENTRIES = 10_000;
const ROWS_IN_A_CHUNK = 500;
const NOT_DATA = /\/$|^__MACOSX\/|(^|\/)\./;

class InputReader extends yauzl.RandomAccessReader {
  constructor(private readonly input: Input) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.input.read(start, end), { objectMode: false });
  }
}

/** The one file in a zip archive or, where the archive is an xlsx workbook, a worksheet as CSV. */
export async function* unzip(input: Input, options: UnpackOptions): AsyncGenerator<Buffer> {
  const zip = await yauzl.fromRandomAccessReaderPromise(new InputReader(input), input.size, { autoClose: false });
  if (zip.entryCount > MAX_ENTRIES) throw new UserError(`${input.name} holds more than ${MAX_ENTRIES} files`);
  const entries: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);

  if (entries.some((entry) => entry.fileName === 'xl/workbook.xml')) {
    if (entries.reduce((total, entry) => total + entry.uncompressedSize, 0) > LIMITS.workbookBytes) {
      const limit = inMegabytes(LIMITS.workbookBytes);
      throw new UserError(
        `${input.name} unpacks to more than a workbook's limit of ${limit}; save it as CSV`,
        'too_large',
      );
    }
    // An archive can understate its sizes. Reading an entry to its end checks its size, and holds none of it.
    for (const entry of entries) await finished((await zip.openReadStreamPromise(entry)).resume());
    return yield* worksheetAsCsv(input, options);
  }
  if (entries.some((entry) => entry.fileName === 'content.xml')) {
    throw new UserError(`${input.name} is an OpenDocument file; save it as CSV or xlsx`);
  }
  const files = entries.filter((entry) => !NOT_DATA.test(entry.fileName));
  if (files.length !== 1)
    throw new UserError(`${input.name} holds ${files.length} files; unzip it and name the ones to read`);
  yield* await zip.openReadStreamPromise(files[0]);
}

async function* worksheetAsCsv(input: Input, { sheet, onWarning }: UnpackOptions): AsyncGenerator<Buffer> {
  const sheets = await readWorkbook(await buffer(Readable.from(input.read())), { trim: false });
  const filled = sheets.filter(({ data }) => data.length > 0);
  const names = filled.map((each) => `"${each.sheet}"`).join(', ');
  const chosen =
    sheet === undefined
      ? (filled.find(({ data }) => hasKnownHeader(data)) ?? filled.at(0))
      : filled.find((each) => each.sheet === sheet);
  if (!chosen && sheet !== undefined) throw new UserError(`${input.name} has no sheet "${sheet}"; it has ${names}`);
  if (!chosen) return;
  if (sheet === undefined && filled.length > 1) {
    onWarning?.(`${input.name} has the sheets ${names}. Only "${chosen.sheet}" was read; set "sheet" for another.`);
  }
  yield Buffer.from('\uFEFF');
  for (let at = 0; at < chosen.data.length; at += ROWS_IN_A_CHUNK) {
    const rows = chosen.data.slice(at, at + ROWS_IN_A_CHUNK);
    yield Buffer.from(rows.map((row) => `${textOfRow(row.map(cellText), ',')}\n`).join(''));
  }
}

/** Notes and cover pages often come before the sheet with the table. */
const hasKnownHeader = (rows: unknown[][]): boolean =>
  rows.slice(0, LINES_SEARCHED).some((row) => row.map(cellText).filter(isKnownHeader).length > 1);

function cellText(cell: unknown): string {
  if (cell instanceof Date) return cell.toISOString().replace('T00:00:00.000Z', '');
  return cell === null ? '' : `${cell as string | number | boolean}`;
}
