import { stateCode } from '../normalize/address/states.js';
import { parseDate } from '../normalize/date.js';
import { HashSlots } from '../normalize/hash-slots.js';
import { tidyCell } from './fields.js';
import { Fingerprint } from './fingerprints.js';
import { findColumn } from './mapping/columns.js';
import { headerKey, readHeader } from './mapping/spellings.js';
import { plainDigits } from './numbers.js';
import type { Layout } from './read/pieces.js';
import type { Settings } from './source.js';

/** Marks a hash that has no occurrence number yet. No cell holds it. */
const UNNUMBERED = '\0';

const LAST_DIGIT = 0x39;
const NO_KEY = /^(|null|#?n\/a|not available)$/i;

/** The key that a cell holds, or ''. */
export function keyIn(cell: string, { hasRespelledKeys }: Layout): string {
  const key = hasRespelledKeys ? plainDigits(tidyCell(cell)) : cell.trim();
  return key.charCodeAt(key.length - 1) <= LAST_DIGIT || !NO_KEY.test(key) ? key : '';
}

/** Gives each row its key cell or, where it has none, its hash, for `KeyLedger` to number. */
export function keyReader(
  header: readonly string[],
  { key, dateOrder }: Settings,
): (row: readonly string[], layout: Layout) => string {
  const keyAt = key === null ? -1 : findColumn(header, key);
  // By name, so that neither the order of columns nor an empty one changes a hash.
  const columns = header
    .map((name, at) => ({ name: headerKey(name), at, meaning: readHeader(name)?.meaning ?? '' }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  return (row, layout) => {
    const cell = keyAt < 0 ? '' : keyIn(row[keyAt], layout);
    if (cell) return cell;
    const print = new Fingerprint();
    for (const { at, meaning } of columns) {
      const value = row[at] && howeverSaved(tidyCell(row[at]), meaning, dateOrder === 'day-first');
      if (value) print.add(value);
    }
    return UNNUMBERED + print.hex();
  };
}

/** For two-digit years. It is fixed, since a key must not change with the calendar. */
const CENTURY_ENDS = 2029;
const NUMBER = /^-?\d[\d.,-]*$/;
const DATE = /^(\d{1,4}[-/.]\w{1,3}[-/.]\d{2,4}|\w{3,9}\.? \d\d?, \d{4}|\d\d? \w{3,9} \d{4})\b/;

/** One spelling for what a spreadsheet respells: states, dates, leading zeros and decimal commas. */
function howeverSaved(cell: string, meaning: string, dayFirst: boolean): string {
  if (meaning.endsWith('state')) return stateCode(cell) || cell;
  const date = (meaning.endsWith('date') || DATE.test(cell)) && parseDate(cell, { dayFirst, latestYear: CENTURY_ENDS });
  return date || (NUMBER.test(cell) ? cell.replace(',', '.').replace(/^0+(?=\d)/, '') : cell);
}

const SERIAL_DIGITS = 8;

/** The number that a key spells with no leading zero, else -1. */
function serialOf(key: string): number {
  if (key.length > SERIAL_DIGITS || key[0] === '0') return -1;
  let serial = 0;
  for (let at = 0; at < key.length; at++) {
    const digit = key.charCodeAt(at) - 48;
    if (digit < 0 || digit > 9) return -1;
    serial = serial * 10 + digit;
  }
  return serial;
}

const EXAMPLES = 3;

/** Follows the keys of one load: it numbers equal keyless rows, and notes the keys that repeat. */
export class KeyLedger {
  hashed = 0;
  /** Keyless rows that are equal to an earlier one. */
  duplicates = 0;
  repeated = 0;
  readonly repeatedExamples = new Set<string>();
  private readonly counts = new HashSlots();
  /** Most keys are serial numbers, and a bit for each is much quicker than a hash.  */
  private serials = Buffer.alloc(0);

  /** Transactions' own keys are not followed, since memory would grow with them. */
  constructor(private readonly followsKeys: boolean) {}

  settle(key: string): string {
    if (key[0] === UNNUMBERED) {
      this.hashed++;
      const hash = key.slice(1);
      const occurrence = Fingerprint.fromHex(hash).countIn(this.counts);
      if (occurrence > 1) this.duplicates++;
      return `${hash}-${occurrence}`;
    }
    if (this.followsKeys && this.isRepeat(key)) {
      this.repeated++;
      if (this.repeatedExamples.size < EXAMPLES) this.repeatedExamples.add(key);
    }
    return key;
  }

  private isRepeat(key: string): boolean {
    const serial = serialOf(key);
    if (serial < 0) return new Fingerprint().add(key).countIn(this.counts) > 1;
    if (serial >> 3 >= this.serials.length) this.serials = Buffer.concat([this.serials], (serial >> 2) + 1);
    const bit = 1 << (serial & 7);
    const seen = this.serials[serial >> 3] & bit;
    this.serials[serial >> 3] |= bit;
    return seen !== 0;
  }
}
