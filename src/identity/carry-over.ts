import type { Queryable } from '../db/pool.js';
import type { KindName } from '../kinds/fields.js';
import { compareMentions, type Mentions } from '../linkage/mentions.js';
import { divideIds } from './division.js';
import type { Holdings } from './holdings.js';
import { NO_ID } from './id.js';
import { keyAt } from './mention-key.js';
import { NumberMap } from './number-map.js';
import type { Present } from './present.js';
import { readBirths, readEndings, readTrails } from './registry.js';

export interface CarryOverInput {
  kind: KindName;
  mentions: Mentions;
  cluster: Uint32Array;
  clusterCount: number;
  present: Present;
  holdings: Holdings;
}

/** The entities that there were, by index. */
export interface Formers {
  indexOf: NumberMap;
  count: number;
  id: Uint32Array;
  size: Uint32Array;
  served: Uint8Array;
  /** The cluster that carries it on, or -1. */
  heir: Int32Array;
}

export interface CarryOver {
  /** By cluster; `NO_ID` where one has to be minted. */
  values: Uint32Array;
  formers: Formers;
  /** Ids that give way to another, with the cluster that they now lead to. */
  merged: Map<number, number>;
  /** For each entity that split, the clusters that do not carry it on. */
  splits: Map<number, number[]>;
}

/** The ids that each cluster has a right to. Nearly all have one at most. */
class Claims {
  readonly first: Uint32Array;
  readonly several = new Map<number, number[]>();

  constructor(clusterCount: number) {
    this.first = new Uint32Array(clusterCount);
  }

  add(cluster: number, id: number): void {
    if (this.first[cluster] === NO_ID) this.first[cluster] = id;
    else if (this.several.has(cluster)) this.several.get(cluster)?.push(id);
    else this.several.set(cluster, [this.first[cluster], id]);
  }
}

function findFormers({ present, holdings, cluster }: CarryOverInput) {
  const formers: Formers = {
    indexOf: new NumberMap(present.size),
    count: 0,
    id: new Uint32Array(present.size),
    size: new Uint32Array(present.size),
    served: new Uint8Array(present.size),
    heir: new Int32Array(present.size).fill(-1),
  };
  const formerOfSlot = new Uint32Array(present.size);
  present.id.forEach((id, slot) => {
    let former = formers.indexOf.get(id);
    if (former < 0) formers.indexOf.set(id, (former = formers.count++));
    formers.id[former] = id;
    formers.size[former]++;
    formers.served[former] |= present.served[slot];
    formerOfSlot[slot] = former;
  });

  const isDivided = new Uint8Array(formers.count);
  holdings.held.forEach((slot, row) => {
    if (slot < 0) return;
    const former = formerOfSlot[slot];
    if (formers.heir[former] < 0) formers.heir[former] = cluster[row];
    else if (formers.heir[former] !== cluster[row]) isDivided[former] = 1;
  });
  const divided = new Map<number, number[]>();
  holdings.held.forEach((slot, row) => {
    if (slot < 0 || !isDivided[formerOfSlot[slot]]) return;
    const rows = divided.get(formerOfSlot[slot]);
    if (rows) rows.push(row);
    else divided.set(formerOfSlot[slot], [row]);
  });
  return { formers, divided };
}

/** Rows by cluster, the largest group first. Of equals, that with the most trusted row comes first. */
function rankByCluster({ mentions, cluster }: CarryOverInput, rows: readonly number[]): [number, number[]][] {
  const groups = new Map<number, number[]>();
  for (const row of rows.toSorted((a, b) => mentions.trust[b] - mentions.trust[a] || compareMentions(mentions, a, b))) {
    if (!groups.get(cluster[row])?.push(row)) groups.set(cluster[row], [row]);
  }
  return [...groups].sort(([, a], [, b]) => b.length - a.length);
}

async function settleSplits(
  db: Queryable,
  input: CarryOverInput,
  formers: Formers,
  divided: Map<number, number[]>,
  claims: Claims,
) {
  const { kind, mentions } = input;
  const endings = await readEndings(
    db,
    kind,
    Array.from(divided.keys(), (former) => formers.id[former]),
  );
  const takers = new Set(Array.from(endings.values(), (ending) => ending.into));
  const traced = [...divided].flatMap(([former, rows]) => (takers.has(formers.id[former]) ? rows : []));
  const trails = await readTrails(
    db,
    kind,
    traced.map((row) => keyAt(mentions, row)),
  );

  const splits = new Map<number, number[]>();
  for (const [former, rows] of divided) {
    const shares = rankByCluster(input, rows).map(([cluster, members]) => ({
      cluster,
      trails: members.map((row) => trails.get(keyAt(mentions, row)) ?? []),
    }));
    for (const [id, cluster] of divideIds(formers.id[former], shares, endings)) {
      if (id === formers.id[former]) formers.heir[former] = cluster;
      else claims.add(cluster, id);
    }
    splits.set(
      formers.id[former],
      shares.map((share) => share.cluster).filter((cluster) => cluster !== formers.heir[former]),
    );
  }
  return splits;
}

/** A row that returns takes its id back only if nobody else has it. */
async function settleReturns(db: Queryable, input: CarryOverInput, formers: Formers, claims: Claims) {
  const { returning } = input.holdings;
  const endings = await readEndings(db, input.kind, new Set(returning.values()));
  const rowsById = new Map<number, number[]>();
  for (const [row, last] of returning) {
    const id = endings.get(last)?.into || last;
    if (!rowsById.get(id)?.push(row)) rowsById.set(id, [row]);
  }
  const finals = await readEndings(db, input.kind, rowsById.keys());
  for (const [id, rows] of rowsById) {
    const [[cluster]] = rankByCluster(input, rows);
    const former = formers.indexOf.get(id);
    if (former >= 0 && formers.heir[former] < 0) formers.heir[former] = cluster;
    else if (finals.has(id)) claims.add(cluster, id);
  }
}

/** Decides which cluster goes on under each id that there was. */
export async function carryOver(db: Queryable, input: CarryOverInput): Promise<CarryOver> {
  const { formers, divided } = findFormers(input);
  const claims = new Claims(input.clusterCount);
  const splits = await settleSplits(db, input, formers, divided, claims);
  await settleReturns(db, input, formers, claims);
  for (let former = 0; former < formers.count; former++) {
    if (formers.heir[former] >= 0) claims.add(formers.heir[former], formers.id[former]);
  }

  const births = await readBirths(db, input.kind, [...claims.several.values()].flat());
  const hasEnded = (id: number) => Number(formers.indexOf.get(id) < 0);
  const merged = new Map<number, number>();
  for (const [cluster, ids] of claims.several) {
    const [survivor, ...others] = ids.sort(
      (a, b) => hasEnded(a) - hasEnded(b) || (births.get(a) ?? 0) - (births.get(b) ?? 0) || a - b,
    );
    claims.first[cluster] = survivor;
    for (const id of others) merged.set(id, cluster);
  }
  return { values: claims.first, formers, merged, splits };
}
