import { copyLines } from '../../db/copy.js';
import type { Client } from '../../db/pool.js';
import { keyAt } from '../../identity/mention-key.js';
import type { Outcome } from '../outcome.js';

const COLUMNS = ['left_record', 'right_record', 'probability', 'left_part', 'right_part', 'kind'];

/** Replaces the stored scores of the pairs that this outcome scored. */
export async function writeLinkScores(client: Client, { kind, mentions, resolution, settled, retired }: Outcome) {
  const { record, part } = mentions;
  if (settled) {
    const open = [...record.keys()].filter((row) => settled[row] < 0).map((row) => keyAt(mentions, row));
    await client.query(
      `delete from link_score where kind = $1 and left_record = any($2::int[]) and (
         left_record = any($3::int[]) or right_record = any($3::int[])
         or left_record * 256::bigint + left_part = any($4::bigint[])
         or right_record * 256::bigint + right_part = any($4::bigint[]))`,
      [kind.name, [...record, ...retired.record], [...retired.record], open],
    );
  } else await client.query('delete from link_score where kind = $1', [kind.name]);

  const { left, right, probability } = resolution.links;
  function* lines() {
    for (let link = 0; link < left.length; link++) {
      const a = record[left[link]] <= record[right[link]] ? left[link] : right[link];
      const b = left[link] + right[link] - a;
      if (settled && settled[a] >= 0 && settled[b] >= 0) continue;
      const score = `${Math.round(probability[link] * 1e6)}e-6`;
      yield `${record[a]}\t${record[b]}\t${score}\t${part[a]}\t${part[b]}\t${kind.name}\n`;
    }
  }
  if (left.length > 0) await copyLines(client, 'link_score', COLUMNS, lines());
}
