import { bindFields, chanceOf, type BoundLevel, type Field } from './fields.js';
import type { Frequencies } from './frequencies.js';
import type { Parameters } from './parameters.js';
import type { Rows } from './prepare.js';
import { NO_EVIDENCE, type Identifier, type LinkageSpec } from './spec.js';
import { isCounted } from './terms.js';

/** Small data is scored as part of a population this much larger, so that a name alone does not prove a match. */
export const POPULATION_PADDING = 4000;
export const PRIOR_DUPLICATES = 1;
/** How often a second record repeats the very slip of the first. */
const REPEATED_SLIP = 0.1;
export const PARTIAL_NAME = 'partial_name';

/** Less moves no decision, and large data is spared the work. */
const LEAST_DOUBT = 1.05;

export const probabilityOf = (odds: number): number => (odds === Infinity ? 1 : odds / (1 + odds));
export const oddsOf = (probability: number): number => probability / (1 - probability);

/**
 * Fellegi-Sunter odds that two rows, or two groups of rows, are one entity rather than strangers or lookalikes.
 * After each call, `levels` and `ratios` hold what each field showed.
 */
export class Scorer {
  readonly fields: Field[];
  readonly prior: number;
  readonly levels: Int8Array;
  /** Each field's likelihood ratio of a match against strangers. */
  readonly ratios: Float64Array;
  /** The rule that made the last odds 0. */
  stoppedBy: string | undefined;
  private readonly lookalikePriors: number[];
  private readonly nameFields: number[];
  private readonly ceilings: Float64Array;
  private readonly hasDoubts: boolean;
  private readonly filled: Uint32Array;
  /** The fields that gave evidence, as bits. */
  private compared = 0;

  constructor(
    readonly spec: LinkageSpec,
    rows: Rows,
    frequencies: Frequencies,
    learned?: Parameters,
  ) {
    const population = frequencies.rows + POPULATION_PADDING;
    this.fields = bindFields(spec, rows, frequencies, learned);
    this.prior = (learned?.duplicates_per_record ?? PRIOR_DUPLICATES) / population;
    this.lookalikePriors = spec.lookalikes.map(
      ({ name, perRecord }) => (learned?.lookalikes_per_record[name] ?? perRecord) / population,
    );
    this.nameFields = spec.nameFields.map((name) => this.fields.findIndex((field) => field.name === name));
    const most = ({ m, u, term, scale }: BoundLevel) => m / (term && isCounted(term) ? scale * term.leastShare : u);
    this.ceilings = productsByByte(this.fields.map(({ levels }) => Math.max(1, ...levels.map(most))));
    this.hasDoubts = this.fields.some(({ levels }) => levels.some(({ doubt }) => doubt > LEAST_DOUBT));
    this.levels = new Int8Array(this.fields.length);
    this.ratios = new Float64Array(this.fields.length);
    this.filled = rows.filled;
  }

  /** The odds for two rows; 0 as soon as they are known to be stopped, or unable to reach `floor`. */
  pair(a: number, b: number, floor: number): number {
    const { fields, levels, ratios } = this;
    const shared = this.filled[a] & this.filled[b];
    let odds = this.prior;
    let compared = 0;
    for (let left = shared; left !== 0; left &= left - 1) {
      const index = lowestBit(left);
      const number = fields[index].compare(a, b);
      if (number !== NO_EVIDENCE) {
        const level = fields[index].levels[number];
        if (level.stops) return 0;
        levels[index] = number;
        odds *= ratios[index] = level.m / chanceOf(level, a, b);
        compared |= 1 << index;
      }
      if (odds < floor && odds * this.ceilingOf(left & (left - 1)) < floor) return 0;
    }
    this.compared = compared;
    return this.lacksName() ? 0 : odds / this.rivalry();
  }

  /** The odds for two groups. Each field's ratio is its mean over their pairs, so evidence from different rows adds up. */
  pooled(left: readonly number[], right: readonly number[]): number {
    const odds = this.weigh(left, right);
    return this.stoppedBy ? 0 : odds;
  }

  /** Like `pooled`, but gives the odds even where `stoppedBy` forbids the join. */
  weigh(left: readonly number[], right: readonly number[]): number {
    let filledLeft = 0;
    let filledRight = 0;
    for (const row of left) filledLeft |= this.filled[row];
    for (const row of right) filledRight |= this.filled[row];
    this.compared = 0;
    this.stoppedBy = undefined;
    let odds = this.prior;
    for (let shared = filledLeft & filledRight; shared !== 0; shared &= shared - 1) {
      const index = lowestBit(shared);
      if (!this.pool(index, left, right)) continue;
      this.compared |= 1 << index;
      odds *= this.ratios[index];
      if (this.levelOf(index)?.stops) this.stoppedBy ??= this.fields[index].name;
    }
    if (this.lacksName()) this.stoppedBy ??= PARTIAL_NAME;
    return odds / this.rivalry();
  }

  levelOf(index: number): BoundLevel | undefined {
    return this.compared & (1 << index) ? this.fields[index].levels[this.levels[index]] : undefined;
  }

  /** How much likelier the evidence is among strangers and lookalikes together than among strangers alone. */
  rivalry(): number {
    const { fields, ratios, levels } = this;
    let total = this.hasDoubts ? this.doubt() : 1;
    for (let kind = 0; kind < this.lookalikePriors.length; kind++) {
      let odds = this.lookalikePriors[kind];
      for (let left = this.compared; left !== 0; left &= left - 1) {
        const index = lowestBit(left);
        odds *= lookalikeRatio(fields[index], fields[index].levels[levels[index]], kind, ratios[index]);
      }
      total += odds;
    }
    return total;
  }

  /** Whether the names last compared are as near as an identifier asks. */
  namesAre(wanted: Identifier['names']): boolean {
    const levels = this.nameFields.map((index) => this.levelOf(index)?.declared);
    if (wanted === 'agree') return levels.every((level) => level && !level.differs);
    if (wanted === 'compatible') return !levels[0]?.differs;
    return wanted === 'any' || !levels.every((level) => level?.differs);
  }

  /** The strongest evidence last seen, as an index into `matchTypes`; one past its end for the name alone. */
  matchType(): number {
    let strongest = this.spec.matchTypes.length;
    for (let left = this.compared; left !== 0; left &= left - 1) {
      const index = lowestBit(left);
      strongest = Math.min(strongest, this.fields[index].levels[this.levels[index]].matchType);
    }
    return strongest;
  }

  /** The most that these fields, as bits, can multiply the odds by. */
  private ceilingOf(fields: number): number {
    const { ceilings } = this;
    const low = ceilings[fields & 255] * ceilings[256 | ((fields >> 8) & 255)];
    return fields < 1 << 16 ? low : low * ceilings[512 | ((fields >> 16) & 255)] * ceilings[768 | (fields >> 24)];
  }

  private doubt(): number {
    let doubt = 1;
    for (let left = this.compared; left !== 0; left &= left - 1) {
      const index = lowestBit(left);
      const level = this.fields[index].levels[this.levels[index]];
      if (level.declared.doubtedBelow) doubt = Math.max(doubt, level.doubt);
      else if (level.declared.identifies) return 1;
    }
    return doubt;
  }

  private lacksName(): boolean {
    let isWhole = true;
    for (const index of this.nameFields) if ((this.compared & (1 << index)) === 0) isWhole = false;
    if (isWhole) return false;
    for (let index = 0; index < this.fields.length; index++) if (this.levelOf(index)?.declared.identifies) return false;
    return true;
  }

  private pool(index: number, left: readonly number[], right: readonly number[]): boolean {
    const { compare, levels } = this.fields[index];
    const { filled } = this;
    const bit = 1 << index;
    let total = 0;
    let pairs = 0;
    let best = 0;
    let isVague = true;
    for (const a of left) {
      if ((filled[a] & bit) === 0) continue;
      for (const b of right) {
        const number = filled[b] & bit ? compare(a, b) : NO_EVIDENCE;
        if (number === NO_EVIDENCE) continue;
        const level = levels[number];
        if (level.vague && !isVague) continue;
        if (isVague && !level.vague) {
          total = pairs = best = 0;
          isVague = false;
        }
        const ratio = level.m / chanceOf(level, a, b);
        total += ratio;
        pairs++;
        if (ratio <= best) continue;
        best = ratio;
        this.levels[index] = number;
      }
    }
    this.ratios[index] = total / pairs;
    if (pairs > 3 && levels[this.levels[index]].declared.oneOff) {
      const repeats = Math.min(...[left, right].map((rows) => rows.filter((row) => filled[row] & bit).length)) - 1;
      this.ratios[index] *= REPEATED_SLIP ** Math.min(repeats, 3);
    }
    return pairs > 0;
  }
}

/** For each byte of a set of bits, and each value of that byte, the product of those bits' factors. */
function productsByByte(factors: number[]): Float64Array {
  const products = new Float64Array(4 * 256).fill(1);
  factors.forEach((factor, index) => {
    const first = 256 * (index >> 3);
    const bit = 1 << (index & 7);
    for (let lower = 0; lower < bit; lower++) products[first + bit + lower] = products[first + lower] * factor;
  });
  return products;
}

const lowestBit = (bits: number): number => 31 - Math.clz32(bits & -bits);

/** A field's ratio for a lookalike class against strangers, from its ratio for a match. */
export function lookalikeRatio(field: Field, level: BoundLevel, kind: number, ratio: number): number {
  const declared = level.amongLookalikes[kind];
  return declared > 0 ? (declared * ratio) / level.m : 1 + field.shares[kind] * (ratio - 1);
}
