import type { Field } from '../kinds/fields.js';
import { HashSlots } from '../normalize/hash-slots.js';
import { isPlaceholder } from '../normalize/placeholders.js';
import { cellsAt } from './fields.js';
import { Fingerprint } from './fingerprints.js';
import type { Mapping } from './mapping/columns.js';

/** These describe the gift, not the giver. */
const OF_THE_TRANSACTION = new Set<string>(['amount', 'description', 'status', 'year', 'url', 'action', 'type']);
const PINS_DOWN: Field[] = ['zip', 'address', 'email', 'phone', 'voter_id', 'external_id', 'birth_date', 'ein'];
const ONLY_ZEROS = /^[0\s-]*$/;

const hasTwoWords = (name: string): boolean => name.split(/[\s,]+/).filter((word) => /\p{L}{2}/u.test(word)).length > 1;

export interface Collapsed {
  /** For each transaction, the key of its donor's record. */
  recordKeys: string[];
  /** The transactions that bring a new record, and that record's cells. */
  firsts: number[];
  records: string[][];
}

/** Collapses transactions to one record for each distinct donor. Its memory grows with the donors alone. */
export class Donors {
  private readonly seen = new HashSlots();
  private readonly identifying: number[];

  constructor(private readonly mapping: Mapping) {
    this.identifying = [...mapping].flatMap(([field, places]) => (OF_THE_TRANSACTION.has(field) ? [] : places));
  }

  collapse(rows: string[][], keys: string[]): Collapsed {
    const collapsed: Collapsed = { recordKeys: [], firsts: [], records: [] };
    for (const [at, row] of rows.entries()) {
      const print = new Fingerprint();
      for (const place of this.identifying) print.add(row[place].trim());
      if (print.isIn(this.seen)) {
        collapsed.recordKeys.push(print.hex());
        continue;
      }
      const identifies = this.identifiesSomeone(row);
      if (identifies) print.countIn(this.seen);
      collapsed.recordKeys.push(identifies ? print.hex() : keys[at]);
      collapsed.firsts.push(at);
      // Without the cells of whichever gift came first, a donor's record is the same in any order of rows.
      collapsed.records.push(row.map((cell, place) => (this.identifying.includes(place) ? cell.trim() : '')));
    }
    return collapsed;
  }

  /** Two gifts from `SMITH, JOHN` of `TX` may be from anyone, so each stays a record of its own. */
  private identifiesSomeone(row: string[]): boolean {
    const value = (field: Field) => {
      const text = cellsAt(row, this.mapping.get(field) ?? []).trim();
      return ONLY_ZEROS.test(text) || isPlaceholder(text) ? '' : text;
    };
    const isNamed = value('name') || hasTwoWords(value('full_name') || `${value('first_name')} ${value('last_name')}`);
    return Boolean(isNamed && (PINS_DOWN.some(value) || (value('city') && value('employer'))));
  }
}
