// Records that nothing ties cannot bear on each other's clusters or ids. So once all that are tied stand in one share,
// each share is resolved and published as if it were all the data.
import { readIntegers } from '../../db/integers.js';
import type { KindName } from '../../kinds/fields.js';
import { DisjointSets } from '../../linkage/disjoint-sets.js';
import { concatEdges, edgesAt, renumberedEdges, type Edges } from '../../linkage/edges.js';
import { groupRows, rowsOf } from '../../linkage/groups.js';
import { KeySorter } from '../../linkage/key-sort.js';
import { concatIntegers, gather, gathered } from '../../linkage/shared-arrays.js';
import { slots } from '../artifacts.js';
import { CHUNK_RECORDS } from '../records.js';
import { homeMentions } from './conform.js';
import { RECORDS, TIES } from './count.js';
import { joinPackets, packetOf, type Packet } from './packets.js';
import { EDGES } from './score.js';
import { fromAllShares, sharesOf, type Work } from './work.js';

type OfShare = [kind: KindName, basis: number, share: number];

/** The share that each of a share's rows, and each of its edges, moves to. */
const MOVES = slots<{ rows: Uint16Array; edges: Uint16Array }, OfShare>('moves');
const MOVED = slots<Packet & { edges: Edges }, [...OfShare, from: number]>('moved');
/** A share's records, with those that have left its entities. */
const SCOPE = slots<Uint32Array, OfShare>('scope');

/** Records with a common `tie` were once in one entity, are one row through its edits, or were decided on together. */
const PAST_TIES = [
  'select record_id, coalesce(e.merged_into, entity_id) as tie from assignment left join ended_id e on e.id = entity_id where kind = $1',
  'select record_id, line as tie from succession where kind = $1',
  'select record_id, decision_id as tie from decided_mention where kind = $1',
];

const NOWHERE = 0xffff;

const edgesOf = async ({ artifacts, kind }: Work, share: number): Promise<Edges> =>
  concatEdges(await artifacts.getAll([EDGES(kind.name, share)]));

/** Finds the groups of tied records, and gives each to the share that is home to its latest. */
export async function group(work: Work): Promise<void> {
  const { artifacts, kind, layout, plan, basis } = work;
  const recordOf = concatIntegers(await fromAllShares(work, (share) => RECORDS(kind.name, share)));
  const recordsOf = (share: number) => recordOf.subarray(layout.starts[share], layout.starts[share + 1]);
  const homeOf = new Uint16Array(plan.chunks[plan.chunks.length - 1] + CHUNK_RECORDS).fill(NOWHERE);
  const shareOf = homeOf.slice();
  const sets = new DisjointSets(homeOf.length);

  await tieByKeys(work, sets);
  for (const record of await tieByPast(work, sets, homeOf.length)) shareOf[record] = record % layout.shares;
  for (const share of sharesOf(work)) {
    for (const record of recordsOf(share)) homeOf[record] = share;
    const { left, right } = await edgesOf(work, share);
    for (let edge = 0; edge < left.length; edge++) sets.join(recordOf[left[edge]], recordOf[right[edge]]);
  }
  for (let record = 0; record < homeOf.length; record++)
    if (homeOf[record] !== NOWHERE) shareOf[sets.find(record)] = homeOf[record];
  for (let record = 0; record < shareOf.length; record++) shareOf[record] = shareOf[sets.find(record)];

  const sharesAt = (records: Uint32Array) => gather(shareOf, records, new Uint16Array(records.length));
  const scopes = groupRows(shareOf, NOWHERE + 1);
  for (const share of sharesOf(work)) {
    const edges = sharesAt(gathered(recordOf, (await edgesOf(work, share)).left));
    await artifacts.put(MOVES(kind.name, basis, share), { rows: sharesAt(recordsOf(share)), edges });
    await artifacts.put(SCOPE(kind.name, basis, share), rowsOf(scopes, share));
  }
}

async function tieByKeys(work: Work, sets: DisjointSets): Promise<void> {
  const ties = await fromAllShares(work, (share) => TIES(work.kind.name, share));
  const [keys, records] = (['keys', 'records'] as const).map((part) => concatIntegers(ties.map((tie) => tie[part])));
  new KeySorter().sort(keys, records);
  for (let at = 1; at < keys.length; at++) if (keys[at] === keys[at - 1]) sets.join(records[at - 1], records[at]);
}

/** Gives the records that have a past, of those below `limit`. */
async function tieByPast({ db, kind }: Work, sets: DisjointSets, limit: number): Promise<Uint32Array> {
  const found: Uint32Array[] = [];
  for (const query of PAST_TIES) {
    const [records, firsts] = await readIntegers(
      db,
      ['record_id', 'first'],
      `(select record_id, min(record_id) over (partition by tie) as first from (${query}) tied where record_id < $2) pair`,
      [kind.name, limit],
    );
    records.forEach((record, at) => sets.join(record, firsts[at]));
    found.push(records);
  }
  return concatIntegers(found);
}

/** Sends a share's rows, and the edges that it scored, to the shares of their groups. */
export async function move(work: Work, from: number): Promise<void> {
  const { artifacts, kind, layout, basis } = work;
  const moves = await artifacts.get(MOVES(kind.name, basis, from));
  const [rowsTo, edgesTo] = [groupRows(moves.rows, layout.shares), groupRows(moves.edges, layout.shares)];
  const [mentions, edges] = [await homeMentions(work, from), await edgesOf(work, from)];
  for (const to of sharesOf(work)) {
    const packet = packetOf(mentions, layout.starts[from], rowsOf(rowsTo, to));
    await artifacts.put(MOVED(kind.name, basis, to, from), { ...packet, edges: edgesAt(edges, rowsOf(edgesTo, to)) });
  }
}

/** What a share resolves and publishes. The only share of a kind holds all its rows, and no edges yet. */
export async function groupedShare(work: Work, share: number) {
  const { artifacts, kind, layout, basis } = work;
  if (layout.shares === 1) return { mentions: await homeMentions(work, share) };
  const packets = await fromAllShares(work, (from) => MOVED(kind.name, basis, share, from));
  const { mentions, rowOf } = joinPackets(packets, layout);
  const edges = () => renumberedEdges(concatEdges(packets.map((packet) => packet.edges)), rowOf);
  return { mentions, edges, scope: await artifacts.get(SCOPE(kind.name, basis, share)) };
}
