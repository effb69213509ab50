import { copyLines, copyText } from '../db/copy.js';
import type { Client } from '../db/pool.js';
import { groupRows, rowsOf } from '../linkage/groups.js';
import type { Resolution } from '../linkage/resolver.js';
import { buildColumn } from '../linkage/table.js';
import { hash32, mix32 } from '../normalize/hash.js';
import type { IdentityPlan } from './identify.js';
import { keyAt, recordsAndParts, sqlNumbers } from './mention-key.js';
import type { Publication } from './write.js';

/** Probabilities are kept in thousandths, so that retraining does not rewrite every row for nothing. */
const STEPS = 1000;
const PROBABILITIES = Array.from({ length: STEPS + 1 }, (_, step) => `${step / STEPS}`);
const ROWS_PER_UPDATE = 100_000;

const COLUMNS = [
  ...['record_id', 'part', 'entity_id', 'served', 'content_hash', 'match_probability', 'match_method', 'facts'],
  ...['kind', 'from_version'],
];
const IS_LISTED = `(a.record_id, a.part, a.kind) = (listed.record_id, listed.part, $3) and a.to_version is null`;
const CLOSE = `update assignment a set to_version = $4
  from unnest($1::int[], $2::smallint[]) listed(record_id, part) where ${IS_LISTED}`;
const FLIP = `update assignment a set served = not a.served
  from unnest($1::int[], $2::smallint[]) listed(record_id, part) where ${IS_LISTED}`;
const RESCORE = `update assignment a
  set content_hash = hash, match_probability = probability, match_method = method, facts = listed.facts
  from unnest($1::int[], $2::smallint[], $4::int[], $5::real[], $6::text[], $7::jsonb[])
    listed(record_id, part, hash, probability, method, facts)
  where ${IS_LISTED}`;

/** A row that was not scored again is explained by the best row that was, of those that it is now with. */
function withSettledExplained({ cluster, clusterCount, method, probability }: Resolution) {
  const isSettled = (row: number) => method.values[method.codes[row]] === 'settled';
  const sizes = new Uint32Array(clusterCount);
  const best = new Int32Array(clusterCount).fill(-1);
  cluster.forEach((at, row) => {
    sizes[at]++;
    if (!isSettled(row) && (best[at] < 0 || probability[row] > probability[best[at]])) best[at] = row;
  });
  const speakerOf = (row: number) => (isSettled(row) && best[cluster[row]] >= 0 ? best[cluster[row]] : row);
  return {
    probability: probability.map((_, row) => probability[speakerOf(row)]),
    method: buildColumn(cluster.length, (row) => {
      if (!isSettled(speakerOf(row))) return method.values[method.codes[speakerOf(row)]];
      return sizes[cluster[row]] === 1 ? 'singleton' : 'regrouped';
    }),
  };
}

/** What an assignment says besides its entity. */
function describer({ kind, mentions, resolution }: IdentityPlan, settled?: Int32Array) {
  const { method, probability } = settled ? withSettledExplained(resolution) : resolution;
  const methodHashes = method.values.map((name) => hash32(name));
  return (row: number) => {
    const step = Math.round(probability[row] * STEPS);
    const found = kind.factsOf?.(mentions, row);
    const facts = found ? JSON.stringify(found) : null;
    const seed = mix32(methodHashes[method.codes[row]] + step);
    const hash = (facts ? hash32(facts, seed) : seed) | 0;
    return { hash, probability: PROBABILITIES[step], method: method.values[method.codes[row]] || 'merged', facts };
  };
}

/** A settled row is not scored again, so it has news only when it stops being alone, or is left alone. */
function scoredRows({ resolution, carried }: IdentityPlan, settled?: Int32Array): (row: number) => boolean {
  if (!settled) return () => true;
  const { cluster, clusterCount, method } = resolution;
  const { values, formers } = carried;
  const groups = groupRows(cluster, clusterCount);
  return (row) => {
    const wasAlone = formers.size[formers.indexOf.get(values[cluster[row]])] === 1;
    const isAlone = rowsOf(groups, cluster[row]).length === 1;
    return settled[row] < 0 || (wasAlone !== isAlone && method.codes[row] !== 0);
  };
}

/** A row that changes its entity gets a new assignment; any other change is made in place. */
export async function writeAssignments(
  client: Client,
  plan: IdentityPlan,
  publication: Publication,
): Promise<number[]> {
  const { kind, mentions, ids, present, holdings, carried } = plan;
  const { version, served, settled } = publication;
  const { cluster } = plan.resolution;
  const describe = describer(plan, settled);
  const wasScored = scoredRows(plan, settled);
  const stays = new Uint8Array(present.size);
  const isNew = new Uint8Array(cluster.length);
  const flipped: number[] = [];
  const rescored: number[] = [];
  const servedChanged = new Set<number>();
  holdings.own.forEach((slot, row) => {
    const flips = (slot < 0 ? 1 : present.served[slot]) !== served[row];
    if (flips) servedChanged.add(mentions.record[row]);
    isNew[row] = Number(slot < 0 || present.id[slot] !== carried.values[cluster[row]]);
    if (isNew[row]) return;
    stays[slot] = 1;
    if (flips) flipped.push(present.key[slot]);
    if (wasScored(row) && describe(row).hash !== present.contentHash[slot]) rescored.push(row);
  });

  const closed = [...present.key.filter((_, slot) => !stays[slot])];
  if (closed.length > 0) await client.query(CLOSE, [...recordsAndParts(closed), kind.name, version]);
  if (flipped.length > 0) await client.query(FLIP, [...recordsAndParts(flipped), kind.name]);
  for (let start = 0; start < rescored.length; start += ROWS_PER_UPDATE) {
    const rows = rescored.slice(start, start + ROWS_PER_UPDATE);
    const described = rows.map(describe);
    await client.query(RESCORE, [
      ...recordsAndParts(rows.map((row) => keyAt(mentions, row))),
      kind.name,
      sqlNumbers(described.map((row) => row.hash)),
      sqlNumbers(described.map((row) => row.probability)),
      described.map((row) => row.method),
      described.map((row) => row.facts),
    ]);
  }

  const ending = `\t${kind.name}\t${version}\n`;
  function* lines() {
    for (let row = 0; row < cluster.length; row++) {
      if (!isNew[row]) continue;
      const { hash, probability, method, facts } = describe(row);
      const place = `${mentions.record[row]}\t${mentions.part[row]}\t${ids[cluster[row]]}\t${served[row]}`;
      yield `${place}\t${hash}\t${probability}\t${method}\t${facts ? copyText(facts) : '\\N'}${ending}`;
    }
  }
  if (isNew.includes(1)) await copyLines(client, 'assignment', COLUMNS, lines());
  return [...servedChanged];
}
