import type { Client } from '../../db/pool.js';
import { mapColumns } from '../mapping/columns.js';
import type { Plan } from '../plan.js';
import { settingsOf } from '../source.js';

const NAME_FIELDS = ['full_name', 'first_name', 'last_name', 'name'];

/** The keys that rows of one load share under different names. Whether those are one entity is for the run to say. */
export async function keysWithSeveralNames(client: Client, table: string, loadId: number, { source, header }: Plan) {
  const mapping = mapColumns(header, settingsOf(source));
  const cells = NAME_FIELDS.flatMap((field) => mapping.get(field) ?? []).map((at) => `cells::json ->> ${at}`);
  const { rows } = await client.query<{ count: number; examples: string[] }>(
    `select count(*)::int as count, (array_agg(source_pk order by source_pk))[1:5] as examples
     from (
       select source_pk from ${table}
       where load_id = $1
         and source_pk in (select source_pk from ${table} where load_id = $1 group by source_pk having count(*) > 1)
       group by source_pk
       having count(distinct regexp_replace(lower(concat('', ${cells.join() || "''"})), '\\W', '', 'g')) > 1
     ) conflicting`,
    [loadId],
  );
  const [{ count, examples }] = rows;
  if (count === 0) return undefined;
  const outcome = 'Where the names conflict, the run keeps the rows apart and queues them for review.';
  return { count, warning: `Keys with more than one name: ${count} (${examples.join(', ')}). ${outcome}` };
}
