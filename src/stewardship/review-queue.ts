import { copyRows, type CopyCell } from '../db/copy.js';
import type { Client } from '../db/pool.js';
import {
  keyAt,
  mentionKey,
  partOfKey,
  recordOfKey,
  rowsByKey,
  sqlNumbers,
  type RecordIds,
} from '../identity/mention-key.js';
import type { Kind } from '../kinds/kind.js';
import type { Mentions } from '../linkage/mentions.js';
import type { Resolution } from '../linkage/resolver.js';

export interface ReviewInput {
  kind: Kind;
  mentions: Mentions;
  resolution: Resolution;
  /** By row. */
  served: Uint8Array;
  /** As in `IdentifyInput`. */
  scope?: RecordIds;
  /** Left out where every row was resolved afresh. */
  settled?: Int32Array;
  retired: Mentions;
}

interface Doubt {
  left: number;
  right: number;
  probability: number;
  priority: number;
  reason: string;
}

const COLUMNS = [
  'left_record_id',
  'left_part',
  'right_record_id',
  'right_part',
  'probability',
  'priority',
  'kind',
  'reason',
];

/** An answer is worth most where it is likely to join something, and joins much. */
const priorityOf = (probability: number, leftSize: number, rightSize: number): number =>
  Math.round(1000 * probability * Math.log2(leftSize + rightSize));

function findDoubts({ mentions, resolution, served }: ReviewInput): Map<string, Doubt> {
  const { cluster, clusterCount, review } = resolution;
  const sizes = new Uint32Array(clusterCount);
  for (let row = 0; row < cluster.length; row++) sizes[cluster[row]]++;
  const doubts = new Map<string, Doubt>();
  for (const pair of review) {
    if (!served[pair.left] && !served[pair.right]) continue;
    const [left, right] = [keyAt(mentions, pair.left), keyAt(mentions, pair.right)].sort((a, b) => a - b);
    const probability = Math.round(pair.probability * 100) / 100;
    const priority = priorityOf(probability, sizes[cluster[pair.left]], sizes[cluster[pair.right]]);
    doubts.set(`${left} ${right}`, { left, right, probability, priority, reason: pair.reason });
  }
  return doubts;
}

/** Brings the queue in step with a resolution. An item that is still in doubt keeps its id and its skips. */
export async function saveReviewQueue(client: Client, input: ReviewInput): Promise<void> {
  const { kind, mentions, retired, settled, scope } = input;
  const doubts = findDoubts(input);
  const { rows: queued } = await client.query<[number, number, number, number, number, number, string]>({
    text: `select id, left_record_id, left_part, right_record_id, right_part, priority, reason from review_item
           where kind = $1 and ($2::int[] is null or left_record_id = any($2) or right_record_id = any($2))`,
    values: [kind.name, scope && sqlNumbers(scope)],
    rowMode: 'array',
  });

  const rows = settled && rowsByKey(mentions);
  const gone = new Set(retired.record);
  const wasScored = (left: number, right: number) => {
    if (!settled || !rows || gone.has(recordOfKey(left)) || gone.has(recordOfKey(right))) return true;
    const pair = [rows.get(left), rows.get(right)];
    return !pair.includes(-1) && pair.some((row) => settled[row] < 0);
  };
  const stale: number[] = [];
  const changed: (Doubt & { id: number })[] = [];
  for (const [id, leftRecord, leftPart, rightRecord, rightPart, priority, reason] of queued) {
    const [left, right] = [mentionKey(leftRecord, leftPart), mentionKey(rightRecord, rightPart)];
    const doubt = doubts.get(`${left} ${right}`);
    doubts.delete(`${left} ${right}`);
    if (!doubt && wasScored(left, right)) stale.push(id);
    if (doubt && (doubt.priority !== priority || doubt.reason !== reason)) changed.push({ ...doubt, id });
  }

  if (stale.length > 0) await client.query('delete from review_item where id = any($1)', [sqlNumbers(stale)]);
  if (changed.length > 0) {
    await client.query(
      `update review_item r set probability = c.probability, priority = c.priority, reason = c.reason
       from json_to_recordset($1) c(id int, probability real, priority int, reason text) where r.id = c.id`,
      [JSON.stringify(changed)],
    );
  }
  const cellsOf = ({ left, right, probability, priority, reason }: Doubt): CopyCell[] => [
    ...[recordOfKey(left), partOfKey(left), recordOfKey(right), partOfKey(right)],
    ...[probability, priority, kind.name, reason],
  ];
  if (doubts.size > 0) await copyRows(client, 'review_item', COLUMNS, Array.from(doubts.values(), cellsOf));
}
