import type { KindName } from '../../kinds/fields.js';
import { buildBlocks, type HashedRows } from '../../linkage/blocking.js';
import { extraColumns, withExtraColumns } from '../../linkage/extra-columns.js';
import { Frequencies } from '../../linkage/frequencies.js';
import { groupRows, rowsOf } from '../../linkage/groups.js';
import { KeySorter } from '../../linkage/key-sort.js';
import { modelOf, type Crowding } from '../../linkage/model.js';
import { readParameters } from '../../linkage/parameters.js';
import type { Model } from '../../linkage/resolver.js';
import { concatIntegers, sequence } from '../../linkage/shared-arrays.js';
import { blocksAt, listBlocks, type ListedBlocks } from '../../linkage/shares/listed-blocks.js';
import { addSightings } from '../../linkage/sightings.js';
import type { BlockingRule, LinkageSpec } from '../../linkage/spec.js';
import { blockAndTrain } from '../../linkage/train.js';
import { slots, type Slot } from '../artifacts.js';
import { CONTENTS, HASHES, IDENTITIES, SIGHTINGS, TERMS } from './count.js';
import { trainOnSample } from './train.js';
import { fromAllShares, keptModel, sharesOf, type Work } from './work.js';

type OfRule = [kind: KindName, rule: number];

export const MODEL = slots<Model, [kind: KindName]>('trained');
/** The model as scoring uses it; see `ResolveOptions.scored`. */
export const SCORING_MODEL = slots<Model, [kind: KindName]>('scoring');
/** The rules that were used, by their places in the spec, in the order in which they bring pairs together. */
export const RULES = slots<number[], [kind: KindName]>('rules');
/** The blocks that a share scores. */
export const BLOCKS = slots<ListedBlocks, [...OfRule, share: number]>('blocks');
/** For each of a share's rows, one more than the share that scores its block; 0 where it is in none. */
export const SCORERS = slots<Uint16Array, [...OfRule, share: number]>('scorers');
const ALL_BLOCKS = slots<ListedBlocks, OfRule>('all-blocks');

interface Blocked extends Crowding {
  rule: number;
  members: number;
}

/** Trains, and gives every block to a share to score. It holds the hashes of one rule's terms at a time. */
export async function block(work: Work): Promise<void> {
  const { artifacts, kind, kindPlan, layout } = work;
  const spec = withExtraColumns(kind.resolver.spec as LinkageSpec, extraColumns(layout.columns));
  const terms = await fromAllShares(work, (share) => TERMS(kind.name, share));
  const filled = new Set(terms.flatMap((ofShare) => ofShare.filled));
  const extent = { size: layout.size, has: (term: string) => filled.has(term) };
  const kept = await keptModel(work);
  const frequencies = kept ? Frequencies.of(kept) : await addUp(work, new Set(terms.flatMap(({ sighted }) => sighted)));
  const given = kept?.parameters ?? kindPlan.pinned;

  const identity = await columnOf(work, (share) => IDENTITIES(kind.name, share));
  const content = await columnOf(work, (share) => CONTENTS(kind.name, share));
  const codes = sequence(layout.size);
  const sorter = new KeySorter();
  async function blockBy(declared: BlockingRule): Promise<Blocked> {
    const rows: HashedRows = { size: layout.size, identity, terms: {} };
    for (const term of [...declared.on, ...declared.splitBy]) {
      rows.terms[term] ??= { codes, hashes: await columnOf(work, (share) => HASHES(kind.name, share, term)) };
    }
    const blocks = buildBlocks(declared, rows, (row) => content[row], frequencies, sorter);
    const [rule, listed] = [spec.blocking.indexOf(declared), listBlocks(blocks)];
    if (!given) await artifacts.put(ALL_BLOCKS(kind.name, rule), listed);
    await shareOut(work, rule, listed);
    return { rule, members: blocks.members.length, oversized: blocks.oversized, unsplitRows: blocks.unsplitRows };
  }

  const { parameters, blocks } = await blockAndTrain<Blocked>(spec, extent, given && readParameters(spec.name, given), {
    async block(rules) {
      const blocked: Blocked[] = [];
      for (const rule of rules) blocked.push(await blockBy(rule));
      return blocked;
    },
    train(blocked) {
      const rules = blocked.map(({ rule, members }) => ({ members, blocks: ALL_BLOCKS(kind.name, rule) }));
      return trainOnSample(work, { extent, frequencies, identity, rules });
    },
  });
  await artifacts.put(
    RULES(kind.name),
    blocks.map(({ rule }) => rule),
  );
  await artifacts.put(MODEL(kind.name), kept ?? modelOf(parameters, frequencies, blocks));
  await artifacts.put(SCORING_MODEL(kind.name), kept ?? modelOf(parameters, frequencies, []));
}

const columnOf = async (work: Work, slotOf: (share: number) => Slot<Uint32Array>): Promise<Uint32Array> =>
  concatIntegers(await fromAllShares(work, slotOf));

async function addUp(work: Work, names: Iterable<string>): Promise<Frequencies> {
  const frequencies = new Frequencies();
  frequencies.recordRows(work.layout.size);
  for (const name of names) {
    frequencies.record(addSightings(await fromAllShares(work, (share) => SIGHTINGS(work.kind.name, share, name))));
  }
  return frequencies;
}

/** A block goes to the share of one of its rows, chosen by its key: often that of them all, and no share more than others. */
async function shareOut(work: Work, rule: number, listed: ListedBlocks): Promise<void> {
  const { artifacts, kind, layout } = work;
  const { members, starts, keys } = listed;
  const homeOf = new Uint16Array(layout.size);
  for (const share of sharesOf(work)) homeOf.fill(share, layout.starts[share], layout.starts[share + 1]);
  const scorerOfBlock = keys.map((key, at) => homeOf[members[starts[at] + (key % (starts[at + 1] - starts[at]))]]);
  const scorers = new Uint16Array(layout.size);
  scorerOfBlock.forEach((share, block) => {
    for (let at = starts[block]; at < starts[block + 1]; at++) scorers[members[at]] = share + 1;
  });
  const byScorer = groupRows(scorerOfBlock, layout.shares);
  for (const share of sharesOf(work)) {
    await artifacts.put(BLOCKS(kind.name, rule, share), blocksAt(listed, rowsOf(byScorer, share)));
    await artifacts.put(
      SCORERS(kind.name, rule, share),
      scorers.subarray(layout.starts[share], layout.starts[share + 1]),
    );
  }
}
