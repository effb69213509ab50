import { KIND_NAMES, type KindName } from '../kinds/fields.js';

/** No 0, O, 1, I or L, which are mistaken for each other. */
const ALPHABET = '23456789ABCDEFGHJKMNPQRSTUVWXYZ';
const BASE = ALPHABET.length;
export const ID_DIGITS = 6;
export const ID_COUNT = BASE ** ID_DIGITS;

/** In memory an id is its digits as a number. Zero is never minted, so it stands for none. */
export const NO_ID = 0;

/** An id of any kind but a person begins with one more letter, so no two kinds share an id. */
export const ID_PREFIXES: Record<KindName, string> = {
  person: '',
  organization: 'G',
  jurisdiction: 'J',
  bill: 'B',
  address: 'A',
  meeting: 'M',
};

const DIGIT_OF_CHARACTER = Uint8Array.from({ length: 128 }, (_, code) => ALPHABET.indexOf(String.fromCharCode(code)));
const characterAt = (value: number, place: number): number => ALPHABET.charCodeAt(Math.floor(value / place) % BASE);

export function formatId(kind: KindName, value: number): string {
  const digits = String.fromCharCode(
    characterAt(value, BASE ** 5),
    characterAt(value, BASE ** 4),
    characterAt(value, BASE ** 3),
    characterAt(value, BASE ** 2),
    characterAt(value, BASE),
    characterAt(value, 1),
  );
  return ID_PREFIXES[kind] + digits;
}

/** The number of the id whose digits stand in `bytes` from `start` on. */
export function idValueAt(bytes: Uint8Array, start: number): number {
  let value = 0;
  for (let at = start; at < start + ID_DIGITS; at++) value = value * BASE + DIGIT_OF_CHARACTER[bytes[at]];
  return value;
}

export const idValue = (id: string): number => idValueAt(Buffer.from(id), id.length - ID_DIGITS);

const DIGITS = new RegExp(`^[${ALPHABET}]{${ID_DIGITS}}$`);

/** An id as typed, in either case, in its stored form; undefined if it cannot be an id of that kind. */
export function readId(kind: KindName, typed: string): string | undefined {
  const id = typed.trim().toUpperCase();
  return id.startsWith(ID_PREFIXES[kind]) && DIGITS.test(id.slice(ID_PREFIXES[kind].length)) ? id : undefined;
}

const MONTH = '(JAN|FEB|MAR(CH)?|APR|MAY|JUNE?|AUG|SEPT?|DEC)';
const LOOK_ALIKES: Record<string, string> = {
  A: '[A4]',
  B: '[B8]',
  E: '[E3]',
  G: '[G69]',
  S: '[S5]',
  T: '[T7]',
  U: '[UV]',
};
const OFFENSIVE = `ANUS ARSE ASS BUTT CNT CRAP CUM CUNT DAMN DCK DUMB DYKE FAG FART FAT FCK FUC FUK FUQ GAY JAP JEW KKK
  KYKE KYS NAZ NGG NGR PUSS QUEER RAPE SCUM SEX SHT SUCK TARD TURD TWAT WANK WTF XXX`;

const UNFIT = new RegExp(
  [
    // Every word is left out, and with them every route's name.
    '^[A-Z]+$',
    // What a spreadsheet turns into a number, a time or a date.
    '^\\d+(E\\d+|[AP]M?)?$',
    `^\\d*${MONTH}\\d*$`,
    ...OFFENSIVE.split(/\s+/).map((word) => word.replace(/./g, (letter) => LOOK_ALIKES[letter] ?? letter)),
    '666|HH88|SS88',
  ].join('|'),
);

export const isFitToMint = (id: string): boolean => !UNFIT.test(id);

export const kindOfId = (typed: string): KindName | undefined => KIND_NAMES.find((kind) => readId(kind, typed));
