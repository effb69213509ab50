import type { KindName } from '../../kinds/fields.js';
import { renumberedEdges, type Edges } from '../../linkage/edges.js';
import { Frequencies } from '../../linkage/frequencies.js';
import { groupRows, rowsOf } from '../../linkage/groups.js';
import { Judge } from '../../linkage/judge.js';
import { readParameters } from '../../linkage/parameters.js';
import { prepareInPlace } from '../../linkage/prepare.js';
import { scorePartition } from '../../linkage/score.js';
import { concatIntegers } from '../../linkage/shared-arrays.js';
import { blocksAmong } from '../../linkage/shares/listed-blocks.js';
import type { LinkageSpec } from '../../linkage/spec.js';
import { slots } from '../artifacts.js';
import { BLOCKS, RULES, SCORERS, SCORING_MODEL } from './block.js';
import { homeMentions } from './conform.js';
import { joinPackets, packetOf, type Packet } from './packets.js';
import { fromAllShares, sharesOf, type Work } from './work.js';

const DEALT = slots<Packet, [kind: KindName, to: number, from: number]>('dealt');
/** Between rows as the layout numbers them. Two shares can score one pair. */
export const EDGES = slots<Edges, [kind: KindName, share: number]>('scored');

/** Sends each of a share's rows to the shares that score its blocks. */
export async function deal(work: Work, from: number): Promise<void> {
  const { artifacts, kind, layout } = work;
  const rules = await artifacts.get(RULES(kind.name));
  const scorers = await artifacts.getAll(rules.map((rule) => SCORERS(kind.name, rule, from)));
  const byScorer = scorers.map((ofRule) => groupRows(ofRule, layout.shares + 1));
  const mentions = await homeMentions(work, from);
  for (const to of sharesOf(work)) {
    const sorted = concatIntegers(byScorer.map((groups) => rowsOf(groups, to + 1))).sort();
    const rows = sorted.filter((row, at) => at === 0 || row !== sorted[at - 1]);
    if (rows.length > 0) await artifacts.put(DEALT(kind.name, to, from), packetOf(mentions, layout.starts[from], rows));
  }
}

export async function score(work: Work, share: number): Promise<void> {
  const { artifacts, kind, layout, thresholds } = work;
  const packets = await fromAllShares(work, (from) => DEALT(kind.name, share, from));
  const { mentions, numbers, rowOf } = joinPackets(packets, layout);
  const rules = await artifacts.get(RULES(kind.name));
  const listed = await artifacts.getAll(rules.map((rule) => BLOCKS(kind.name, rule, share)));
  const blocks = listed.map((ofRule) => blocksAmong(ofRule, numbers.length, rowOf));

  const model = await artifacts.get(SCORING_MODEL(kind.name));
  const { spec, rows, frequencies } = prepareInPlace(
    kind.resolver.spec as LinkageSpec,
    mentions,
    Frequencies.of(model),
  );
  const judge = new Judge(spec, rows, frequencies, readParameters(spec.name, model.parameters));
  const edges = scorePartition(judge, { blocks, reviewThreshold: thresholds.review }, { index: 0, count: 1 });
  await artifacts.put(
    EDGES(kind.name, share),
    renumberedEdges(edges, (row) => numbers[row]),
  );
}
