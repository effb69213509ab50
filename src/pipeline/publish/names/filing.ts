import { MAX_PAIRED_WORDS, spelling, UNPAIRED } from './keys.js';
import { majorWords, misfit, searchWords, type NamedKind } from './words.js';

/** Where an entity is filed under one word. */
export interface Filing {
  word: string;
  /** The least of any name that has the word. */
  misfit: number;
  /** The low bits of its pair keys. */
  spellings: number[];
}

export interface FiledNames {
  /** The entity's distinct names, as search words with spaces between them. */
  names: string[];
  filings: Filing[];
}

/** An entity's rows each carry its names, so their size grows with the square of this. */
const MAX_OTHER_NAMES = 500;
/** Up to this many names, looking through a list is quicker than keeping a map. */
const SHORT_LIST = 16;

export function fileNames(kind: NamedKind, shownName: string, otherNames: readonly string[]): FiledNames {
  const names: string[] = [];
  const filings: Filing[] = [];
  const byWord = otherNames.length > SHORT_LIST ? new Map<string, Filing>() : undefined;
  for (let at = -1; at < Math.min(otherNames.length, MAX_OTHER_NAMES); at++) {
    const name = searchWords(kind, at < 0 ? shownName : otherNames[at]);
    const text = name.join(' ');
    if (!byWord && names.includes(text)) continue;
    names.push(text);
    const major = majorWords(kind, name);
    const paired = major.length > 1 && major.length <= MAX_PAIRED_WORDS;
    for (let place = 0; place < major.length; place++) {
      const word = major[place];
      let filing = byWord ? byWord.get(word) : filings.find((other) => other.word === word);
      if (!filing) {
        filings.push((filing = { word, misfit: Infinity, spellings: [] }));
        byWord?.set(word, filing);
      }
      filing.misfit = Math.min(filing.misfit, misfit(kind, name, [name.indexOf(word)]));
      if (!paired) addOnce(filing.spellings, UNPAIRED);
      else
        for (let other = 0; other < major.length; other++)
          if (other !== place) addOnce(filing.spellings, spelling(major[other]));
    }
  }
  return { names, filings };
}

function addOnce(list: number[], value: number): void {
  if (!list.includes(value)) list.push(value);
}
