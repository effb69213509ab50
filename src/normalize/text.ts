const NOT_ASCII = /[^ -~]/;
const LETTERS_WITHOUT_A_BASE: Record<string, string> = {
  ß: 'ss',
  æ: 'ae',
  œ: 'oe',
  ø: 'o',
  ł: 'l',
  đ: 'd',
  ð: 'd',
  þ: 'th',
  ı: 'i',
};

/** Lower case without accents. Letters of other scripts are kept. */
export function fold(text: string): string {
  if (!NOT_ASCII.test(text)) return text.toLowerCase();
  return text
    .normalize('NFKD')
    .toLowerCase()
    .replace(/[\u0300-\u036f]/g, '')
    .replace(/[ßæœøłđðþı]/g, (letter) => LETTERS_WITHOUT_A_BASE[letter]);
}

/** The folded words of a text. An apostrophe joins (O'Dunmere is one word); other punctuation separates. */
export function words(text: string): string[] {
  const folded = fold(text).replace(/['’‘ʻʼ`]/g, '');
  return folded.match(NOT_ASCII.test(folded) ? /[\p{L}\p{N}\p{M}]+/gu : /[a-z0-9]+/g) ?? [];
}

/** A name as the marts' `name_norm` columns hold it: its folded words, with one space between them. */
export const nameNorm = (name: string): string =>
  /^[A-Za-z ]*$/.test(name) ? name.toLowerCase() : words(name).join(' ');
