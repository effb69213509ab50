import { isAscii } from 'node:buffer';
import { UserError } from '../../normalize/errors.js';
import { LIMITS } from '../limits.js';
import type { Decoder } from './decoder.js';

const DOS_END_OF_FILE = '\x1a';

async function* decode(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  let isWide: boolean | undefined;
  for await (const chunk of chunks) {
    isWide ??= (chunk[0] === 0) !== (chunk[1] === 0);
    // ASCII says nothing of the encoding, however long it lasts.
    if (!decoder && (isWide || !isAscii(chunk))) decoder = (await import('./decoder.js')).decoderFor(chunk);
    yield decoder ? decoder.write(chunk) : chunk.toString('latin1');
  }
  yield decoder?.end() ?? '';
}

/** Runs of whole lines, each line ended by `\n` alone, and without the NULs that pad fixed-width exports. */
export async function* readLines(name: string, chunks: AsyncIterable<Buffer>, partial = false): AsyncGenerator<string> {
  let rest = '';
  for await (const chunk of decode(chunks)) {
    // A return at the very end may be half of a line end.
    const end = Math.max(chunk.lastIndexOf('\n'), chunk.slice(0, -1).lastIndexOf('\r')) + 1;
    if (end > 0) yield tidy(rest + chunk.slice(0, end));
    rest = end > 0 ? chunk.slice(end) : rest + chunk;
    if (rest.length > LIMITS.lineLength) {
      const limit = LIMITS.lineLength.toLocaleString('en-US');
      throw new UserError(`${name} has a line longer than the limit of ${limit} characters`, 'too_large');
    }
  }
  if (rest && !partial) yield tidy(rest.replace(DOS_END_OF_FILE, '') + '\n');
}

function tidy(text: string): string {
  const withoutNul = (text.includes('\0') ? text.replaceAll('\0', '') : text).toWellFormed();
  return withoutNul.includes('\r') ? withoutNul.replace(/\r\r?\n|\r/g, '\n') : withoutNul;
}

export function countOf(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
