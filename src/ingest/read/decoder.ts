import { analyse } from 'chardet';
import iconv from 'iconv-lite';

const SAMPLE_BYTES = 2048;
const UTF8_MARK = 'efbbbf';

export type Decoder = ReturnType<typeof iconv.getDecoder>;

/** Only Unicode is asked of chardet, which takes the Census's Spanish place names for Baltic: `Ańasco` for `Añasco`. */
export function decoderFor(bytes: Buffer): Decoder {
  if (bytes.toString('hex', 0, 3) === UTF8_MARK) return iconv.getDecoder('utf8');
  const start =
    Math.max(
      0,
      bytes.findIndex((byte) => byte > 0x7f),
    ) & ~1;
  const guesses = analyse(bytes.subarray(start, start + SAMPLE_BYTES));
  const unicode = guesses.find(({ name, confidence }) => name.startsWith('UTF') && confidence > 20);
  return iconv.getDecoder(unicode?.name ?? 'windows-1252');
}
