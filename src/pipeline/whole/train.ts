import { recordOfKey } from '../../identity/mention-key.js';
import type { Blocks } from '../../linkage/blocking.js';
import type { Frequencies } from '../../linkage/frequencies.js';
import { isSampled } from '../../linkage/pairs.js';
import type { Parameters } from '../../linkage/parameters.js';
import { prepareInPlace, type Extent } from '../../linkage/prepare.js';
import { sequence } from '../../linkage/shared-arrays.js';
import { blocksAmong, type ListedBlocks } from '../../linkage/shares/listed-blocks.js';
import type { LinkageSpec } from '../../linkage/spec.js';
import { isDrawn, train, untrainedScorer } from '../../linkage/train.js';
import { samplingInterval } from '../../linkage/training-sample.js';
import { sumOf } from '../../normalize/sum.js';
import { loadGuidance } from '../../stewardship/guidance.js';
import { readStanding } from '../../stewardship/standing.js';
import type { Slot } from '../artifacts.js';
import { homeMentions } from './conform.js';
import { joinPackets, packetOf, type Packet } from './packets.js';
import { sharesOf, type Work } from './work.js';

interface Blocked {
  extent: Extent;
  frequencies: Frequencies;
  /** By row. */
  identity: Uint32Array;
  rules: { members: number; blocks: Slot<ListedBlocks> }[];
}

/** Fetches only the rows that training looks at, and gives the parameters that it would with all of them at hand. */
export async function trainOnSample(
  work: Work,
  { extent, frequencies, identity, rules }: Blocked,
): Promise<Parameters> {
  const { db, artifacts, kind, layout } = work;
  const every = samplingInterval(sumOf(rules, ({ members }) => members));
  const isWanted = Uint8Array.from(identity, (hash) => Number(isDrawn(hash, extent.size)));
  for (const rule of rules) {
    const { keys, members, starts } = await artifacts.get(rule.blocks);
    keys.forEach((key, at) => {
      if (isSampled(key, every)) for (const row of members.subarray(starts[at], starts[at + 1])) isWanted[row] = 1;
    });
  }
  const subjects = (await readStanding(db, kind.name)).flatMap((decision) => decision.subjects);
  const decided = new Set(subjects.flatMap(({ keys }) => keys.map(recordOfKey)));

  const packets: Packet[] = [];
  for (const share of sharesOf(work)) {
    const [mentions, first] = [await homeMentions(work, share), layout.starts[share]];
    const rows = sequence(mentions.table.size).filter(
      (row) => isWanted[first + row] || decided.has(mentions.record[row]),
    );
    packets.push(packetOf(mentions, first, rows));
  }
  const { mentions, rowOf } = joinPackets(packets, layout);
  const blocks: Blocks[] = [];
  for (const rule of rules) blocks.push(blocksAmong(await artifacts.get(rule.blocks), mentions.table.size, rowOf));

  const prepared = prepareInPlace(kind.resolver.spec as LinkageSpec, mentions, frequencies);
  const decisions = await loadGuidance(db, kind, mentions);
  return train(untrainedScorer(prepared), { rows: prepared.rows, blocks, every, decisions }, extent);
}
