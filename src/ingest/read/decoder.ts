import { analyse } from 'chardet';
import iconv from 'iconv-lite';

const SAMPLE_BYTES = 2048;

export type Decoder = ReturnType<typeof iconv.getDecoder>;

/** chardet's choice among the Latin code pages is no better than chance on lists of names, so only Unicode is asked. */
export function decoderFor(bytes: Buffer): Decoder {
  const start = bytes.findIndex((byte) => byte > 0x7f) & ~1;
  const guesses = analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  const unicode = guesses.find(({ name, confidence }) => name.startsWith('UTF') && confidence > 20);
  return iconv.getDecoder(unicode?.name ?? 'windows-1252');
}
