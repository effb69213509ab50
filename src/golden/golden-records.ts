import { MARTS } from '../db/marts.js';
import type { Kind, MartRow } from '../kinds/kind.js';
import type { Mentions } from '../linkage/mentions.js';
import { NO_RECORD, Survivor } from './survivorship.js';
import { tierOf } from './trust.js';

export interface Pin {
  row: number;
  field: string;
  values: Record<string, string>;
}

export interface Verification {
  row: number;
  at: string;
  by: string;
}

export interface GoldenOptions {
  /** For each field, the sources to prefer, best first. */
  rankedSources: Partial<Record<string, readonly string[]>>;
  /** Oldest first: the latest of an entity's pins of a field wins. */
  pins: readonly Pin[];
  verified: readonly Verification[];
  /** Rows whose address is suppressed. */
  addressWithheld?: Uint8Array;
}

/** In `lineage`, stands for a value that a steward pinned. */
const PINNED = 0;

/** Builds the mart rows of one kind's entities. */
export class GoldenRecords {
  private readonly survivors: Survivor[];
  private readonly blank: MartRow;
  private readonly idColumn: string;
  private readonly pinsByRow = new Map<number, number[]>();
  private readonly verifiedByRow: Map<number, Verification>;

  constructor(
    private readonly kind: Kind,
    private readonly mentions: Mentions,
    private readonly options: GoldenOptions,
  ) {
    const mart = MARTS[kind.name];
    this.idColumn = mart.idColumn;
    // Parsed rather than assigned key by key, which would leave a slow dictionary for every row to copy.
    const names = new Set([...mart.columns, ...kind.goldenFields.flatMap((field) => field.columns)]);
    this.blank = JSON.parse(`{${[...names].map((name) => `"${name}":null`).join()}}`) as MartRow;
    this.survivors = kind.goldenFields.map((field) => {
      const withheld = field.columns.includes('street_name') ? options.addressWithheld : undefined;
      return new Survivor(field, mentions, options.rankedSources[field.name], withheld);
    });
    options.pins.forEach(({ row }, at) => this.pinsByRow.set(row, [...(this.pinsByRow.get(row) ?? []), at]));
    this.verifiedByRow = new Map(options.verified.map((verification) => [verification.row, verification]));
  }

  build(id: string, members: Uint32Array): MartRow {
    const golden = { ...this.blank };
    golden[this.idColumn] = id;
    this.survive(golden, members);
    this.attest(golden, members);
    this.kind.derive(golden, this.mentions, members);
    golden.other_names = this.otherNames(golden[this.kind.nameColumn] as string, members);
    return golden;
  }

  private survive(golden: MartRow, members: Uint32Array): void {
    const pins = this.pinsOf(members);
    let lineage = '';
    let filled = 0;
    for (const survivor of this.survivors) {
      const { name, columns } = survivor.field;
      // A pin may hold the very address that is suppressed.
      const pin = pins && !survivor.withholdsAny(members) ? pins.findLast(({ field }) => field === name) : undefined;
      const row = pin ? pin.row : survivor.choose(members);
      if (row === NO_RECORD) continue;
      for (let at = 0; at < columns.length; at++) {
        const { codes, values } = survivor.columns[at];
        const value = pin ? pin.values[columns[at]] : values[codes[row]];
        if (value) golden[columns[at]] = value;
      }
      lineage += `${filled++ === 0 ? '' : ','}"${name}":${pin ? PINNED : this.mentions.record[row]}`;
    }
    golden.lineage = `{${lineage}}`;
    golden.completeness = Math.round((100 * filled) / this.survivors.length) / 100;
  }

  private pinsOf(members: Uint32Array): Pin[] | undefined {
    if (this.pinsByRow.size === 0) return undefined;
    const positions = Array.from(members).flatMap((row) => this.pinsByRow.get(row) ?? []);
    return positions.sort((a, b) => a - b).map((at) => this.options.pins[at]);
  }

  private attest(golden: MartRow, members: Uint32Array): void {
    const { sources, source, trust } = this.mentions;
    const names: string[] = [];
    let best = 0;
    let verification: Verification | undefined;
    for (const row of members) {
      const { name } = sources[source[row]];
      if (!names.includes(name)) names.push(name);
      best = Math.max(best, trust[row]);
      const found = this.verifiedByRow.size > 0 ? this.verifiedByRow.get(row) : undefined;
      if (found && (!verification || found.at > verification.at)) verification = found;
    }
    golden.sources = names.length > 1 ? names.sort() : names;
    golden.source_count = names.length;
    golden.record_count = members.length;
    golden.confidence = best / 100;
    golden.trust_tier = tierOf(best / 100);
    golden.verified_at = verification?.at ?? null;
    golden.verified_by = verification?.by ?? null;
  }

  private otherNames(shown: string, members: Uint32Array): string[] {
    let names: Set<string> | undefined;
    for (const row of members) {
      for (const name of this.kind.namesOf(this.mentions, row)) if (name !== shown) (names ??= new Set()).add(name);
    }
    return names ? [...names].sort() : [];
  }
}
