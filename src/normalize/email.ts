import { wordList } from './word-list.js';

const ADDRESS = /(?:^|[\s<:,;"(])([^\s<>:,;"()@]+)@([\p{L}\d-]+(?:\.[\p{L}\d-]+)+)/u;
const LONGEST = 320;

const NOBODY = new Set(
  wordList(`none no na n/a null nobody noone noemail no-email no_email no.email nomail noreply no-reply donotreply
    do-not-reply unknown test fake email refused declined notprovided notgiven anonymous placeholder xxx asdf`),
);
const NOWHERE = new Set(wordList('none.com noemail.com nomail.com no.com na.com unknown.com fake.com nowhere.com'));

/** The first address in the text, in lower case, or '' where there is none or it is a placeholder. */
export function parseEmail(text: string): string {
  const found = text.length > LONGEST ? null : ADDRESS.exec(text.toLowerCase());
  if (!found || NOBODY.has(found[1]) || NOWHERE.has(found[2])) return '';
  return found[0].length === found[1].length + found[2].length + 1 ? found[0] : found[0].slice(1);
}
