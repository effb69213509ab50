import { pipeline, Readable } from 'node:stream';
import { constants, createGunzip } from 'node:zlib';
import { UserError } from '../../normalize/errors.js';
import { inMegabytes, LIMITS } from '../limits.js';
import { CHUNK_BYTES, type Input } from './input.js';

export interface UnpackOptions {
  /** The worksheet to read. Default: the first with a header that we know. */
  sheet?: string;
  /** The input is only the start of a file. */
  partial?: boolean;
  onBytesRead?: (bytes: number) => void;
  onWarning?: (warning: string) => void;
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

/** The bytes of the table in a file, out of whatever packs them. The file's name plays no part. */
export async function* unpack(input: Input, options: UnpackOptions = {}): AsyncGenerator<Buffer> {
  let signature = '';
  for await (const start of input.read(0, 4)) signature += start.toString('hex');
  if (UNREADABLE[signature]) throw new UserError(`${input.name} is ${UNREADABLE[signature]}; save it as CSV or xlsx`);

  let packed = 0;
  const counted: Input = {
    ...input,
    async *read(start, end) {
      for await (const chunk of input.read(start, end)) {
        packed += chunk.length;
        options.onBytesRead?.(packed);
        yield chunk;
      }
    },
  };
  const isZip = signature === ZIP;
  if (!isZip && !signature.startsWith(GZIP)) return yield* counted.read();

  let unpacked = 0;
  try {
    const chunks = isZip ? (await import('./archive.js')).unzip(counted, options) : gunzip(counted, options);
    for await (const chunk of chunks) {
      unpacked += chunk.length;
      const limit = Math.min(LIMITS.unpackedBytes, Math.max(LIMITS.workbookBytes, packed * LIMITS.unpackRatio));
      if (unpacked <= limit) yield chunk;
      else {
        const limits = `${LIMITS.unpackRatio} times its size, or ${inMegabytes(LIMITS.unpackedBytes)}`;
        throw new UserError(`${input.name} unpacks to more than the limit: ${limits}`, 'too_large');
      }
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${input.name} is damaged or cut short: ${(error as Error).message}`);
  }
}

function gunzip(input: Input, { partial }: UnpackOptions): AsyncIterable<Buffer> {
  const unpacker = createGunzip({ chunkSize: CHUNK_BYTES, finishFlush: partial ? constants.Z_SYNC_FLUSH : undefined });
  // An error in either stream reaches whoever reads the second.
  return pipeline(Readable.from(input.read()), unpacker, () => undefined);
}
