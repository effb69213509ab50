import { readBatch } from '../../src/ingest/batches.js';
import { importSource } from '../../src/ingest/load/import.js';
import { planLoad } from '../../src/ingest/plan.js';
import { bytesInput } from '../../src/ingest/read/input.js';
import { valueAt } from '../../src/linkage/table.js';

const inputsOf = (files) => [files].flat().map((file, at) => bytesInput(`file${at + 1}.csv`, Buffer.from(file)));

/** Reads one file or several with no database. `rows` are their fields, without the blank ones. */
export async function read(files, config = {}) {
  const { batch, summary } = await readBatch(await planLoad({ name: 'list', config, inferred: {} }, inputsOf(files)));
  const { fields, keys, source } = batch;
  const rows = keys.map((_, row) =>
    Object.fromEntries(
      Object.keys(fields.columns)
        .map((name) => [name, valueAt(fields, name, row)])
        .filter(([, value]) => value),
    ),
  );
  return { rows, keys, source, summary };
}

export const load = (pool, name, files, options = {}) =>
  importSource(pool, { name, inputs: inputsOf(files), importer: 'test', ...options });

export async function liveRecords(pool, name) {
  const { rows } = await pool.query(
    `select r.id, source_pk, line, cells::json from bronze_record r join source s on s.id = r.source_id
     where s.name = $1 and retired_by_load_id is null order by source_pk, r.id`,
    [name],
  );
  return rows;
}

/** A line in the layout of the FEC's contributions file. */
export const gift = (
  id,
  name,
  { type = 'IND', city = 'BARRE', zip = '05641', employer = 'TARN CO', amount = 25 } = {},
) =>
  `C00100000|N|Q1|P2024|1|15|${type}|${name}|${city}|VT|${zip}|${employer}|CLERK|01152024|${amount}||SA${id}|1|||${id}\n`;
