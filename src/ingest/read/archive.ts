import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { Worker } from 'node:worker_threads';
import yauzl from 'yauzl';
import { UserError } from '../../normalize/errors.js';
import { sumOf } from '../../normalize/sum.js';
import { bytesInput, refuseLargeWorkbook, type Input } from './input.js';
import type { Unpacked } from './unpack.js';
import type { Worksheet } from './worksheet.js';

const MAX_ENTRIES = 10_000;
const NOT_DATA = /\/$|^__MACOSX\/|(^|\/)\./;
/** As programs write them. A result that is empty text has the type `str`. */
const FORMULA_WITHOUT_RESULT = /<c (?![^<>]*t="str")[^<>]*><f>[^<]*<\/f>(?:<v ?\/>|<v><\/v>)?<\/c>/;

class InputReader extends yauzl.RandomAccessReader {
  constructor(private readonly input: Input) {
    super();
  }

  override _readStreamForRange(start: number, end: number): Readable {
    return Readable.from(this.input.read(start, end), { objectMode: false });
  }
}

/** The one file in a zip archive or, where the archive is an xlsx workbook, a worksheet as CSV. */
export async function openArchive(input: Input, sheet: string | undefined): Promise<Unpacked> {
  const zip = await yauzl.fromRandomAccessReaderPromise(new InputReader(input), input.size, { autoClose: false });
  if (zip.entryCount > MAX_ENTRIES) throw new UserError(`${input.name} holds more than ${MAX_ENTRIES} files`);
  const entries: yauzl.Entry[] = [];
  for await (const entry of zip.eachEntry()) entries.push(entry);
  const holds = (name: string) => entries.some((entry) => entry.fileName === name);

  if (holds('xl/workbook.xml')) {
    const size = sumOf(entries, (entry) => entry.uncompressedSize);
    refuseLargeWorkbook(input.name, Math.max(size, input.size));
    // An archive can understate its sizes. Reading an entry to its end checks its size, and holds none of it.
    let lacksResults = false;
    for (const entry of entries) {
      for await (const xml of await zip.openReadStreamPromise(entry))
        lacksResults ||= FORMULA_WITHOUT_RESULT.test((xml as Buffer).toString('latin1'));
    }
    const worksheet = await openWorksheet(input, size, sheet);
    const advice = 'they were read as blank. Open it in a spreadsheet and save it again.';
    if (lacksResults) worksheet.warnings.push(`${input.name} has formulas that were never calculated; ${advice}`);
    return worksheet;
  }
  if (holds('content.xml')) throw new UserError(`${input.name} is an OpenDocument file; save it as CSV or xlsx`);
  const files = entries.filter((entry) => !NOT_DATA.test(entry.fileName));
  if (files.length !== 1)
    throw new UserError(`${input.name} holds ${files.length} files; unzip it and name the ones to read`);
  return {
    warnings: [],
    read: (onBytesRead) => measured(zip.openReadStreamPromise(files[0]), files[0].uncompressedSize, input, onBytesRead),
  };
}

/** Tells how much of the archive has been read, going by how much of its table has. */
async function* measured(
  chunks: Promise<AsyncIterable<Buffer>> | ReturnType<Input['read']>,
  size: number,
  archive: Input,
  onBytesRead: (bytes: number) => void,
): AsyncGenerator<Buffer> {
  let read = 0;
  for await (const chunk of await chunks) {
    onBytesRead(((read += chunk.length) / size) * archive.size);
    yield chunk;
  }
}

/** In a thread with a heap of its own: one cell in a far corner makes a grid that would use up the process's. */
async function openWorksheet(input: Input, unpackedSize: number, sheet: string | undefined): Promise<Unpacked> {
  const worker = new Worker(createRequire(import.meta.url).resolve('#workers/workbook'), {
    workerData: { workbook: await buffer(Readable.from(input.read())), sheet },
    resourceLimits: { maxOldGenerationSizeMb: 192 + Math.ceil((6 * unpackedSize) / 2 ** 20) },
  });
  const [{ names, chosen, csv }] = (await once(worker, 'message').catch((error: NodeJS.ErrnoException) => {
    if (error.code !== 'ERR_WORKER_OUT_OF_MEMORY') throw error;
    throw new UserError(`${input.name} has cells far outside its table; delete them, or save it as CSV`, 'too_large');
  })) as [Worksheet];

  const listed = names.map((name) => `"${name}"`).join(', ');
  if (sheet !== undefined && !chosen) throw new UserError(`${input.name} has no sheet "${sheet}"; it has ${listed}`);
  const choice = `${input.name} has the sheets ${listed}. Only "${chosen}" was read; set "sheet" for another.`;
  const table = bytesInput(input.name, Buffer.from(csv.buffer, csv.byteOffset, csv.length));
  return {
    warnings: sheet === undefined && names.length > 1 ? [choice] : [],
    read: (onBytesRead) => measured(table.read(), table.size, input, onBytesRead),
  };
}
