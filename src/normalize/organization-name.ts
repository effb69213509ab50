import { words } from './text.js';
import { wordGroups, wordList } from './word-list.js';

/** Each word, and then the ways in which it is cut short. */
const ABBREVIATIONS = `
  association assn assoc asso ass asn associates; international intl internatl; national natl nat; department dept;
  center ctr cntr centre cent; saint st ste; mount mt; fort ft; university univ; school sch schl; hospital hosp hsptl;
  medical med; memorial mem meml; regional reg regl; foundation fdn fndn fnd found foundtn; institute inst;
  society soc; organization org organisation; committee cmte cmt; community cmty; county cnty cty; township twp;
  district dist; service svc svcs serv srvc; management mgmt mgt; manufacturing mfg; development dev devel;
  american amer; brothers bros; volunteer vol; auxiliary aux; chapter chap chpt ch; education educ; federal fed;
  government govt; insurance ins; property prop props; rehabilitation rehab; elementary elem; junior jr; senior sr;
  cooperative coop; group grp; trust tr tst; charitable char; family fam; system sys; authority auth; board bd;
  general gen; theater theatre; council cncl; health hlth; technology tech; enterprise ent; apartment apt apts;
  baptist bapt; north n; south s; east e; west w; heights hts; valley vly; road rd; police pol; division div`;

const ACRONYMS = `
  pta parent teacher association; pto parent teacher organization; ptsa parent teacher student association;
  vfw veterans foreign wars; ymca young mens christian association; ywca young womens christian association;
  hoa homeowners association; vfd volunteer fire department; pac political action committee; hs high school;
  umc united methodist church; ame african methodist episcopal; fop fraternal order police; usa united states;
  us united states; healthcare health care; firefighters fire fighters; pd police department;
  ibew international brotherhood electrical workers; iaff international association fire fighters;
  dav disabled american veterans; bpoe benevolent protective order elks; kofc knights columbus`;

const LEGAL_FORMS = new Set(
  wordList('inc incorporated incorporation llc llp lllp lp pllc pc ltd limited corp corporation co company plc nfp'),
);
const FILLERS = new Set(wordList('the of and for in at a an to on no num nbr number'));

const NUMBER_WORDS = new Map(
  [
    'one two three four five six seven eight nine ten eleven twelve',
    'first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth',
    '- ii iii iv - vi vii viii ix - xi xii xiii xiv xv xvi xvii xviii xix xx',
  ].flatMap((series) => wordList(series).map((word, at) => [word, String(at + 1)] as const)),
);

/** Takes a plural or possessive s off, so that `Childrens`, `Children's` and `Children` agree. */
function singular(word: string): string {
  if (word.length < 4 || !word.endsWith('s') || word.endsWith('ss')) return word;
  return word.length > 5 && word.endsWith('ies') ? `${word.slice(0, -3)}y` : word.slice(0, -1);
}

const SPELLED_OUT = new Map<string, string[]>([
  ...wordGroups(ABBREVIATIONS).flatMap(([word, ...short]) =>
    short.map((each): [string, string[]] => [each, [singular(word)]]),
  ),
  ...wordGroups(ACRONYMS).map(([acronym, ...spelled]): [string, string[]] => [acronym, spelled.map(singular)]),
]);

export const isNumberWord = (word: string): boolean => word.charCodeAt(0) <= 57;

/**
 * The words that tell one organization from another: folded, spelled out and singular, with numbers as bare digits,
 * and without legal forms or small words. `St. Mary's Hosp., Inc.` gives `saint mary hospital`.
 */
export function organizationWords(name: string): string[] {
  const all: string[] = [];
  for (const word of joinInitials(words(name))) all.push(...(/\d/.test(word) ? splitNumber(word) : [word]));
  // In the middle of a name, `Co` is a county as often as a company.
  const telling = all.filter((word, at) => !FILLERS.has(word) && !(at > 0 && LEGAL_FORMS.has(word)));
  const spelled: string[] = [];
  for (const word of telling.length > 0 ? telling : all) {
    spelled.push(...(SPELLED_OUT.get(word) ?? [NUMBER_WORDS.get(word) ?? singular(word)]));
  }
  return spelled;
}

/** Equal for names that differ only in spelling and legal form. */
export const organizationKey = (name: string): string => organizationWords(name).join(' ');

/** `V F W` and `V.F.W.` are `VFW`. */
export function joinInitials(all: readonly string[]): string[] {
  const joined: string[] = [];
  all.forEach((word, at) => {
    if (at > 0 && /^[a-z]$/.test(word) && /^[a-z]$/.test(all[at - 1])) joined[joined.length - 1] += word;
    else joined.push(word);
  });
  return joined;
}

export const splitNumber = (word: string): string[] =>
  (word.replace(/(?<=\d)(st|nd|rd|th)$/, '').match(/\d+|\D+/g) ?? []).map((piece) => piece.replace(/^0+(?=\d)/, ''));
