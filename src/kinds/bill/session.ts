import { words } from '../../normalize/text.js';

/** What the many spellings of a legislative session have in common. */
export interface Session {
  /** Both 0 where it names no year. */
  firstYear: number;
  lastYear: number;
  /** The legislature's own number: 88 in `88R`, 118 in `118th Congress`. */
  legislature: string;
  /** `regular`, or `special 2`; '' where nothing says. */
  sitting: string;
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth'];
const YEARS = /(?<!\d)((?:18|19|20)\d\d)(?:[-–/_ ]{0,3}((?:18|19|20)\d\d)|[-–/](\d\d)(?!\d))?/;
const SPECIAL = /special|\bspec\b|extra|called|\b\d? ?(?:s|ss|x|e|ex|es|c) ?\d?\b/;

export function parseSession(text: string): Session {
  const years = YEARS.exec(text);
  const firstYear = Number(years?.[1] ?? 0);
  const second = Number(years?.at(2) ?? (years?.at(3) && years[1].slice(0, 2) + years[3]));
  const rest = words(
    text
      .replace(YEARS, ' ')
      .replace(/(\d)(?:st|nd|rd|th)\b/gi, '$1')
      .replace(/(\d)(?=[a-z])/gi, '$1 '),
  ).join(' ');
  const legislature = /\b\d{2,3}\b/.exec(rest)?.[0] ?? '';
  const remainder = rest.replace(legislature, '').trim();
  const count = /\d/.exec(remainder)?.[0] ?? Math.max(1, ORDINALS.findIndex((word) => remainder.includes(word)) + 1);
  const isSpecial = SPECIAL.test(remainder) || /^\d$/.test(remainder);
  return {
    firstYear,
    lastYear: second > firstYear ? second : firstYear,
    legislature,
    sitting: isSpecial ? `special ${count}` : text ? 'regular' : '',
  };
}
