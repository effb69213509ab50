import type { Mentions } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import { editDistance } from '../../normalize/edit-distance.js';
import { nicknamesOf } from '../../normalize/name/nicknames.js';
import { phoneticKeys } from '../../normalize/name/phonetic.js';
import { words } from '../../normalize/text.js';

function areAlike(a: string, b: string): boolean {
  if (a.startsWith(b) || b.startsWith(a) || nicknamesOf(a).includes(b)) return true;
  const slips = Math.max(a.length, b.length) > 6 ? 2 : 1;
  if (editDistance(a, b, slips) <= slips) return true;
  const sound = phoneticKeys(a).primary;
  return a[0] === b[0] && sound.length > 2 && sound === phoneticKeys(b).primary;
}

/**
 * A row that keeps its key is the same person through a marriage, a move or a corrected name. It is somebody else when
 * its given name is another and nothing personal stayed: the house was sold, or the key was used again.
 */
export function isOtherPerson({ table }: Mentions, before: number, after: number): boolean {
  const pair = (column: string) => [valueAt(table, column, before), valueAt(table, column, after)];
  const agree = (column: string) => pair(column)[0] !== '' && pair(column)[0] === pair(column)[1];
  const differ = (column: string) => !pair(column).includes('') && !agree(column);
  if (agree('voter_id') || agree('wikidata_id')) return false;
  const [[givenBefore, givenAfter], [middleBefore, middleAfter], [familyBefore, familyAfter]] = [
    'given_name',
    'middle_name',
    'family_name',
  ].map((column) => pair(column).map(words));
  const share = (a: string[], b: string[]) => a.some((word) => b.some((other) => areAlike(word, other)));
  const spelled = (names: string[]) => names.filter((word) => word.length > 1);
  const sameFamily = familyBefore.length === 0 || familyAfter.length === 0 || share(familyBefore, familyAfter);
  if (givenBefore.length === 0 || givenAfter.length === 0) return !sameFamily;
  const sameGiven =
    share(givenBefore, givenAfter) ||
    share(spelled(givenBefore), spelled([...middleAfter, ...familyAfter])) ||
    share(spelled(middleBefore), spelled(givenAfter));
  const isFatherAndSon = pair('suffix').includes('Sr') && differ('suffix') && !agree('birth_year');
  if (sameGiven) return isFatherAndSon || (differ('birth_year') && (differ('suffix') || !sameFamily));
  return !(sameFamily && agree('birth_date'));
}
