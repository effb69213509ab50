import { importSource } from '../../src/ingest/load/import.js';
import { bytesInput } from '../../src/ingest/read/input.js';

/** Imports CSV whose lines may be indented. */
export const load = (pool, name, config, csv, mode?) =>
  importSource(pool, {
    name,
    inputs: [bytesInput(`${name}.csv`, Buffer.from(csv.trim().replace(/^ +/gm, '')))],
    config,
    mode,
    importer: 'test',
  });

export const idOf = async (pool, kind, source, key) =>
  (
    await pool.query(
      `select entity_id from assignment a join bronze_record b on b.id = a.record_id join source s on s.id = b.source_id
    where a.kind = $1 and s.name = $2 and b.source_pk = $3 and a.to_version is null`,
      [kind, source, key],
    )
  ).rows[0]?.entity_id;

/** Every item of a list, read one a page. */
export async function allPages(agent, path, query = {}) {
  const items = [];
  for (let cursor; cursor !== null;) {
    const { body } = await agent
      .get(path)
      .query({ ...query, limit: 1, cursor })
      .expect(200);
    items.push(...body.data);
    cursor = body.next_cursor;
  }
  return items;
}
