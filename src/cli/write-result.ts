import { createWriteStream } from 'node:fs';
import { realpath, rename, rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { UserError } from '../normalize/errors.js';

type Text = Iterable<string> | AsyncIterable<string | Buffer>;

/** Refuses an output path that would overwrite an input. */
export async function checkOutput(out: string | undefined, inputs: readonly string[]): Promise<void> {
  const resolved = (path: string) => realpath(path).catch(() => path);
  if (out && (await Promise.all(inputs.map(resolved))).includes(await resolved(out))) {
    throw new UserError(`--out ${out} is also an input, which would be lost; name another file`);
  }
}

/** Writes to stdout, or to a file that appears only once it is whole. */
export async function writeResult(out: string | undefined, text: Text): Promise<void> {
  if (out === undefined || out === '-') return pipeline(text, process.stdout, { end: false });
  const existing = await stat(out).catch(() => undefined);
  // A device or a pipe cannot be replaced.
  if (existing && !existing.isFile()) return pipeline(text, createWriteStream(out));

  const target = existing ? await realpath(out) : out;
  const partial = `${target}.${process.pid}.partial`;
  try {
    await pipeline(text, createWriteStream(partial, { mode: existing?.mode }));
    await rename(partial, target);
  } catch (error) {
    await rm(partial, { force: true });
    const { path, code } = error as NodeJS.ErrnoException;
    throw path === partial ? new UserError(`cannot write ${out} (${code})`) : error;
  }
}
