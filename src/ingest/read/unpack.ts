import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { UserError } from '../../normalize/errors.js';
import { inMegabytes, LIMITS } from '../limits.js';
import { bytesInput, CHUNK_BYTES, refuseLargeWorkbook, type Input } from './input.js';

export interface UnpackOptions {
  /** The worksheet to read. Default: the first with a header that we know. */
  sheet?: string;
  /** The input is only the start of a file. */
  partial?: boolean;
}

export interface Unpacked {
  warnings: string[];
  /** Each call starts from the beginning. It counts the bytes of the input, not of the table. */
  read(onBytesRead: (bytes: number) => void): AsyncIterable<Buffer>;
}

const GZIP = '1f8b';
const ZIP = '504b0304';
const UNREADABLE: Record<string, string> = {
  d0cf11e0: 'an .xls workbook, or one with a password',
  '25504446': 'a PDF',
  '50415231': 'a Parquet file',
  '425a6839': 'packed with bzip2',
  fd377a58: 'packed with xz',
  '28b52ffd': 'packed with zstd',
  '377abcaf': 'packed with 7-Zip',
  '89504e47': 'an image',
  ffd8ffe0: 'an image',
};

const SIGNATURE_BYTES = 4;
/** Enough of a packed file to show how far it swells, whatever its unpacker has read ahead. */
const PROBED_BYTES = 1 << 20;

/** The bytes of the table in a file, out of whatever packs them. The file's name plays no part. */
export async function unpack(input: Input, options: UnpackOptions = {}): Promise<Unpacked> {
  const signature = await signatureOf(input.name, input.read(0, SIGNATURE_BYTES));
  if (signature !== ZIP && !signature.startsWith(GZIP)) return plain(input);
  const packed = signature === ZIP ? await unzipped(input, options) : gunzipped(input, options);
  await refuseSwelling(packed);
  const holdsArchive =
    (await signatureOf(
      input.name,
      packed.read(() => undefined),
    )) === ZIP;
  return holdsArchive ? unzipped(await inMemory(input.name, packed), options) : packed;
}

async function signatureOf(name: string, chunks: ReturnType<Input['read']>): Promise<string> {
  for await (const start of chunks) {
    const signature = start.toString('hex', 0, SIGNATURE_BYTES);
    if (UNREADABLE[signature]) throw new UserError(`${name} is ${UNREADABLE[signature]}; save it as CSV or xlsx`);
    return signature;
  }
  return '';
}

function plain(input: Input): Unpacked {
  async function* read(onBytesRead: (bytes: number) => void) {
    let bytes = 0;
    for await (const chunk of input.read()) {
      onBytesRead((bytes += chunk.length));
      yield chunk;
    }
  }
  return { warnings: [], read };
}

async function unzipped(input: Input, { sheet }: UnpackOptions): Promise<Unpacked> {
  const { openArchive } = await import('./archive.js');
  return withinLimits(input, await openArchive(input, sheet).catch((error: unknown) => refuseDamaged(input, error)));
}

function gunzipped(input: Input, { partial }: UnpackOptions): Unpacked {
  const gzip = { chunkSize: CHUNK_BYTES, finishFlush: partial ? constants.Z_SYNC_FLUSH : undefined };
  // An error in either stream reaches whoever reads the second.
  const gunzip: Unpacked['read'] = (onBytesRead) =>
    pipeline(Readable.from(plain(input).read(onBytesRead), { objectMode: false }), createGunzip(gzip), () => undefined);
  return withinLimits(input, { warnings: [], read: gunzip });
}

/** Reads on for as long as a file swells too fast, since unpacking alone reaches the limit far sooner than loading. */
async function refuseSwelling(packed: Unpacked): Promise<void> {
  let [packedBytes, bytes] = [0, 0];
  for await (const chunk of packed.read((count) => (packedBytes = count))) {
    bytes += chunk.length;
    if (packedBytes > PROBED_BYTES && bytes < packedBytes * LIMITS.unpackRatio) return;
  }
}

/** A workbook that was packed once more. An archive is read from its end, so it must be whole. */
async function inMemory(name: string, packed: Unpacked): Promise<Input> {
  const chunks: Buffer[] = [];
  let bytes = 0;
  for await (const chunk of packed.read(() => undefined)) {
    refuseLargeWorkbook(name, (bytes += chunk.length));
    chunks.push(chunk);
  }
  return bytesInput(name, Buffer.concat(chunks));
}

function withinLimits(input: Input, packed: Unpacked): Unpacked {
  const limit = Math.min(LIMITS.unpackedBytes, Math.max(LIMITS.workbookBytes, input.size * LIMITS.unpackRatio));
  async function* read(onBytesRead: (bytes: number) => void) {
    let bytes = 0;
    try {
      for await (const chunk of packed.read(onBytesRead)) {
        if ((bytes += chunk.length) > limit) {
          const limits = `${LIMITS.unpackRatio} times its size, or ${inMegabytes(LIMITS.unpackedBytes)}`;
          throw new UserError(`${input.name} unpacks to more than the limit: ${limits}`, 'too_large');
        }
        yield chunk;
      }
    } catch (error) {
      refuseDamaged(input, error);
    }
  }
  return { ...packed, read };
}

function refuseDamaged(input: Input, error: unknown): never {
  if (error instanceof UserError) throw error;
  throw new UserError(`${input.name} is damaged or cut short: ${(error as Error).message}`);
}
