import { KIND_NAMES } from '../../src/kinds/fields.js';

const sortedEntries = "(select array_agg(entry order by entry) from unnest(string_to_array(entries, ';')) entry)";

/** Without the times, serial numbers and orders within packed values, which mean nothing. */
const TABLES = {
  ...Object.fromEntries(KIND_NAMES.map((kind) => [kind, `select to_jsonb(m) - 'verified_at' from mdm_${kind} m`])),
  ...Object.fromEntries(
    KIND_NAMES.filter((kind) => kind !== 'address').map((kind) => [
      `${kind} names`,
      `select pair_key, rank_key, standing, trust, entity_id, names, length(facets) from ${kind}_name_key`,
    ]),
  ),
  assignments: 'select * from assignment',
  endings: 'select * from ended_id',
  successions: 'select * from succession',
  links:
    'select kind, least((left_record, left_part), (right_record, right_part)), left_record + right_record, probability from link_score',
  review: "select to_jsonb(r) - 'id' from review_item r",
  events: "select version, kind, event, unnest(string_to_array(entries, ' ')) from change_batch",
  words: 'select kind, word, entities, initials, starts from name_word',
  streets: `select bucket, version, ${sortedEntries} from address_street`,
  squares: `select to_jsonb(s) - 'entries', ${sortedEntries} from address_square s`,
  keys: 'select kind, bucket, substr(entries, generate_series(1, length(entries), 8), 8) from blocking_bucket',
  models: 'select kind, run_id, parameters::text, md5(frequencies), warnings from model',
  states: "select to_jsonb(s) - 'model_id' from kind_state s",
  runs: 'select id, status, reason, report::jsonb from run',
};

/** All that runs have written, table by table, in a form that can be compared between databases. */
export async function published(pool) {
  const tables = {};
  for (const [name, query] of Object.entries(TABLES)) {
    const { rows } = await pool.query(`select t::text collate "C" as line from (${query}) t order by 1`);
    tables[name] = rows.map((row) => row.line);
  }
  return tables;
}
