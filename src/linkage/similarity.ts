import { editDistance } from '../normalize/edit-distance.js';

const LONGEST = 64;
const matchedLeft = new Uint8Array(LONGEST);
const matchedRight = new Uint8Array(LONGEST);

/** Jaro-Winkler similarity (Winkler 1990) of the first 64 characters. */
export function jaroWinkler(left: string, right: string): number {
  const leftLength = Math.min(left.length, LONGEST);
  const rightLength = Math.min(right.length, LONGEST);
  const reach = Math.max(0, (Math.max(leftLength, rightLength) >> 1) - 1);
  for (let at = 0; at < rightLength; at++) matchedRight[at] = 0;
  let matches = 0;
  for (let at = 0; at < leftLength; at++) {
    matchedLeft[at] = 0;
    for (let other = Math.max(0, at - reach); other < rightLength && other <= at + reach; other++) {
      if (matchedRight[other] || left.charCodeAt(at) !== right.charCodeAt(other)) continue;
      matchedLeft[at] = matchedRight[other] = 1;
      matches++;
      break;
    }
  }
  if (matches === 0) return 0;
  let misplaced = 0;
  for (let at = 0, other = 0; at < leftLength; at++) {
    if (!matchedLeft[at]) continue;
    while (!matchedRight[other]) other++;
    if (left.charCodeAt(at) !== right.charCodeAt(other++)) misplaced++;
  }
  const jaro = (matches / leftLength + matches / rightLength + (matches - misplaced / 2) / matches) / 3;
  let prefix = 0;
  while (prefix < 4 && prefix < leftLength && left[prefix] === right[prefix]) prefix++;
  return jaro + 0.1 * prefix * (1 - jaro);
}

export const withinEdits = (left: string, right: string, edits: number): boolean =>
  Math.abs(left.length - right.length) <= edits && editDistance(left, right, edits) <= edits;

/** As near as a slip of the pen leaves two texts: one edit in a short one, two in a long one. */
export function isSlip(left: string, right: string): boolean {
  const length = Math.max(left.length, right.length);
  return length >= 4 && withinEdits(left, right, length >= 9 ? 2 : 1);
}

/** One edit changes two letters of a text's set at most, and a second edit seldom more than one. */
export const MOST_LETTERS_APART = 3;

/** The letters that a text uses, as bits; never 0. */
export function letterSet(text: string): number {
  let letters = 1;
  for (let at = 0; at < text.length; at++) letters |= 2 << (text.charCodeAt(at) % 29);
  return letters;
}

export function countBits(bits: number): number {
  const pairs = bits - ((bits >>> 1) & 0x55555555);
  const fours = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((fours + (fours >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}
