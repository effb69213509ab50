import { randomUUID } from 'node:crypto';
import { createReadStream } from 'node:fs';
import { access, constants, open, stat, unlink, type FileHandle } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { UserError } from '../../normalize/errors.js';
import { inMegabytes, LIMITS } from '../limits.js';

/** Bytes that can be read more than once. */
export interface Input {
  name: string;
  size: number;
  /** From `start` up to, but without, `end`. */
  read(start?: number, end?: number): AsyncIterable<Buffer> | Iterable<Buffer>;
  close(): Promise<void>;
}

// Small enough that the rows of one chunk die young, and that PostgreSQL has work while the next is parsed.
export const CHUNK_BYTES = 1 << 16;
// Each read is a trip through another thread.
const READ_BYTES = 16 * CHUNK_BYTES;

const REASONS: Partial<Record<string, string>> = { ENOENT: 'there is no such file', EACCES: 'permission denied' };

export async function fileInput(path: string): Promise<Input> {
  const [stats] = await Promise.all([stat(path), access(path, constants.R_OK)]).catch(
    (error: NodeJS.ErrnoException) => {
      throw new UserError(`Cannot read ${path}: ${REASONS[error.code ?? ''] ?? error.message}`, 'not_found');
    },
  );
  if (stats.isDirectory()) throw new UserError(`${path} is a folder; name the files in it`);
  if (!stats.isFile()) return spooledInput(basename(path), createReadStream(path));
  return {
    name: basename(path),
    size: stats.size,
    async *read(start = 0, end = Infinity) {
      for await (const bytes of createReadStream(path, { start, end: end - 1, highWaterMark: READ_BYTES }))
        yield* chunksOf(bytes as Buffer);
    },
    close: () => Promise.resolve(),
  };
}

export function bytesInput(name: string, bytes: Buffer): Input {
  return {
    name,
    size: bytes.length,
    read: (start, end) => chunksOf(bytes.subarray(start, end)),
    close: () => Promise.resolve(),
  };
}

function* chunksOf(bytes: Buffer): Generator<Buffer> {
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES) yield bytes.subarray(at, at + CHUNK_BYTES);
}

export function refuseLargeUpload(bytes: number): void {
  if (bytes <= LIMITS.uploadBytes) return;
  throw new UserError(`The upload is larger than the limit of ${inMegabytes(LIMITS.uploadBytes)}`, 'too_large');
}

export function refuseLargeWorkbook(name: string, bytes: number): void {
  if (bytes <= LIMITS.workbookBytes) return;
  const limit = inMegabytes(LIMITS.workbookBytes);
  throw new UserError(`${name} unpacks to more than a workbook's limit of ${limit}; save it as CSV`, 'too_large');
}

/** Saves a stream to a file that has no name on disk, so that not even a killed process leaves it behind. */
export async function spooledInput(name: string, stream: AsyncIterable<Buffer>): Promise<Input> {
  const path = join(tmpdir(), `namesake-${randomUUID()}`);
  const file = await open(path, 'wx+', 0o600);
  let size = 0;
  try {
    await unlink(path);
    for await (const chunk of stream) {
      refuseLargeUpload((size += chunk.length));
      await file.appendFile(chunk);
    }
  } catch (error) {
    await file.close();
    throw error;
  }
  return { name, size, read: (start = 0, end = size) => readRange(file, start, end), close: () => file.close() };
}

async function* readRange(file: FileHandle, start: number, end: number): AsyncGenerator<Buffer> {
  for (let position = start; position < end;) {
    const buffer = Buffer.allocUnsafe(Math.min(CHUNK_BYTES, end - position));
    const { bytesRead } = await file.read({ buffer, position });
    if (bytesRead === 0) return;
    position += bytesRead;
    yield buffer.subarray(0, bytesRead);
  }
}
