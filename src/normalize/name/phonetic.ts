import { doubleMetaphone } from 'double-metaphone';
import { words } from '../text.js';

const KEY_LENGTH = 4;
const LONGEST = 64;

export interface PhoneticKeys {
  /** The whole name's Double Metaphone code, and its second pronunciation (the same where it has only one). */
  primary: string;
  alternate: string;
  /** How the name begins and how it ends. One slip of the pen seldom changes both. */
  start: string;
  end: string;
}

/** Keys for how a name sounds. They are all '' for a name that is not in Latin letters. */
export function phoneticKeys(name: string): PhoneticKeys {
  const [primary, alternate] = doubleMetaphone(words(name.slice(0, LONGEST)).join(''));
  return { primary, alternate, start: primary.slice(0, KEY_LENGTH), end: primary.slice(-KEY_LENGTH) };
}
