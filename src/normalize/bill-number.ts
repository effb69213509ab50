import { words } from './text.js';

const CHAMBER_WORDS: [RegExp, string][] = [
  [/\bHOUSE\b/, 'H'],
  [/\b(?:SENATE|SEN)\b/, 'S'],
  [/\b(?:ASSEMBLY|ASSEM)\b/, 'A'],
  [/\bLEGISLATIVE\b/, 'L'],
  [/\bCOUNCIL\b/, 'C'],
  [/\b(?:JOINT|JT)\b/, 'J'],
  [/\b(?:CONCURRENT|CONSTITUTIONAL)\b/, 'C'],
  [/\bBILL\b/, 'B'],
  [/\bFILE\b/, 'F'],
  [/\bDOCUMENT\b/, 'D'],
  [/\bMEMORIAL\b/, 'M'],
  [/\bAMENDMENT\b/, 'A'],
  [/\bRESOLUTION\b/, 'R'],
];
const LOCAL_PREFIXES: Partial<Record<string, string>> = {
  ORDINANCE: 'ORD',
  O: 'ORD',
  RESOLUTION: 'RES',
  R: 'RES',
  RESO: 'RES',
};
const LONGEST = 60;

/** `HB 123` for `H.B. 123`, `hb123` and `House Bill No. 0123`; '' for what is no bill number. */
export function normalizeBillNumber(text: string): string {
  const spaced = text.length > LONGEST ? '' : words(text).join(' ').toUpperCase();
  const parts = /^([A-Z ]*?) ?(?:\b(?:NO|NUM|NUMBER) ?)?(\d+(?:(?: | ?[A-Z]{1,2} ?)\d+)*)(?: ?([A-Z]{1,2}))?$/.exec(
    spaced,
  );
  if (!parts) return '';
  const typed = parts[1].trim();
  const prefix =
    LOCAL_PREFIXES[typed.replace(/^(?:CITY|COUNTY|TOWN|PROPOSED) /, '')] ??
    CHAMBER_WORDS.reduce((short, [word, letter]) => short.replace(word, letter), typed).replaceAll(' ', '');
  if (prefix.length > 7) return '';
  const number = parts[2].replace(/\b0+(?=\d)/g, '').replaceAll(' ', '-') + (parts.at(3) ?? '');
  return prefix ? `${prefix} ${number}` : number;
}
