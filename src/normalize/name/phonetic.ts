import { doubleMetaphone } from 'double-metaphone';
import { words } from '../text.js';

const LONGEST = 64;

/**
 * How a given or family name sounds: its Double Metaphone code, and that of its second pronunciation (the same where it
 * has only one). Both are '' for a name that is not in Latin letters.
 */
export function phoneticKeys(name: string): { primary: string; alternate: string } {
  const [primary, alternate] = doubleMetaphone(words(name.slice(0, LONGEST)).join(''));
  return { primary, alternate };
}
