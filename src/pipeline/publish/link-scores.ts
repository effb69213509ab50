import { copyLines } from '../../db/copy.js';
import type { Client } from '../../db/pool.js';
import { keyAt, mentionKeySql } from '../../identity/mention-key.js';
import type { KindName } from '../../kinds/fields.js';
import type { Outcome } from '../outcome.js';

const COLUMNS = ['left_record', 'right_record', 'probability', 'left_part', 'right_part', 'kind'];

export const clearLinkScores = (client: Client, kind: KindName) =>
  client.query('delete from link_score where kind = $1', [kind]);

/** Stores the scores of the pairs that this outcome scored. Where it has no settled rows, clear the old ones first. */
export async function writeLinkScores(client: Client, { kind, mentions, resolution, settled, retired }: Outcome) {
  const { record, part } = mentions;
  if (settled) {
    const open = [...record.keys()].filter((row) => settled[row] < 0).map((row) => keyAt(mentions, row));
    await client.query(
      `delete from link_score where kind = $1 and left_record = any($2::int[]) and (
         left_record = any($3::int[]) or right_record = any($3::int[])
         or ${mentionKeySql('left_record', 'left_part')} = any($4::bigint[])
         or ${mentionKeySql('right_record', 'right_part')} = any($4::bigint[]))`,
      [kind.name, [...record, ...retired.record], [...retired.record], open],
    );
  }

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
