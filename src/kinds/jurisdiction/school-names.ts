const ABBREVIATION = 'SD|S D|ISD|I S D|CISD|USD|CSD|CUSD|CCSD|UFSD';

export const SCHOOL_NAME = new RegExp(`\\b(?:SCHOOLS?|SCHS?|BOARD OF EDUCATION)\\b|. (?:${ABBREVIATION})\\b`);

/** Ways to say "school district". */
const DISTRICT_WORDS = new RegExp(
  `\\b(?:${ABBREVIATION}|BOARD OF EDUCATION|BOARD|SCHOOLS?|SCHS?|DISTRICT|DIST|PUBLIC|SYSTEM|DEPARTMENT|CORPORATION|CORP|` +
    'INDEPENDENT|UNIFIED|CONSOLIDATED|UNION FREE|NUMBER|NO|THE|OF|INC)\\b',
  'g',
);

/** Words and numbers that people leave out, although two districts can differ in nothing else. */
const QUALIFIERS =
  / (?:CITY|TOWN|BOROUGH|AREA|LOCAL|CENTRAL|COMMUNITY|UNIT|MUNICIPAL|EXEMPTED VILLAGE|JOINT|K|RE?|[IVX]+|\w*\d\w*)\b/g;

const tidy = (text: string): string => text.replace(/ +/g, ' ').trim();

/** `Anchorage School District` and `Anchorage Public Schools` have one core. Elementary and high school districts do not. */
export function schoolCores(spelled: string): string[] {
  const expanded = spelled
    .replace(/\bCOMM\b/g, 'COMMUNITY')
    .replace(/\bELEM\b/g, 'ELEMENTARY')
    .replace(/\b0+(?=\d)/g, '');
  const core = tidy(expanded.replace(DISTRICT_WORDS, '')) || spelled;
  return [core, tidy(core.replace(/ \w*\d\w*/g, '')), tidy(core.replace(QUALIFIERS, ''))];
}
