import type { Table } from '../linkage/table.js';
import { hash32 } from '../normalize/hash.js';
import { inferNameOrder } from '../normalize/name/order.js';
import type { NameOrder } from '../normalize/name/person-name.js';

const MOST_NAMES = 3_000;

/** Distinct names from all over a file, chosen by their hashes, so that the order of rows does not matter. */
export class NameSample {
  private readonly hashes = new Map<string, number>();
  private bound = 2 ** 32;
  private inferred: NameOrder | undefined;

  /** Takes a tidied cell. */
  add(name: string): void {
    const hash = hash32(name);
    if (hash >= this.bound || name === '' || this.hashes.has(name)) return;
    this.inferred = undefined;
    // A copy, since a cell keeps alive the whole piece that it was cut from.
    this.hashes.set(Buffer.from(name).toString(), hash);
    if (this.hashes.size <= MOST_NAMES) return;
    this.bound /= 2;
    for (const [held, heldHash] of this.hashes) if (heldHash >= this.bound) this.hashes.delete(held);
  }

  addFrom(fields: Table): this {
    for (const name of fields.columns.full_name?.values ?? []) this.add(name);
    return this;
  }

  names(): string[] {
    return [...this.hashes.keys()];
  }

  order(): NameOrder {
    return (this.inferred ??= inferNameOrder(this.names().sort()));
  }
}
