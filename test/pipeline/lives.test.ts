// Random lives of a database: loads, stewards' actions and runs, in one worker and in shares side by side.
import { expect, test } from 'vitest';
import { csvOf } from '../../src/demo/load.js';
import { demoSources } from '../../src/demo/sources.js';
import { Dice } from '../../src/demo/world.js';
import { importSource } from '../../src/ingest/load/import.js';
import { bytesInput } from '../../src/ingest/read/input.js';
import { UserError } from '../../src/normalize/errors.js';
import { changeSettings } from '../../src/pipeline/settings.js';
import { decide, mark, merge, split, undo } from '../../src/pipeline/steward.js';
import { testDatabase } from '../support/database.js';
import { published } from '../support/published.js';
import { runPipeline } from '../support/runs.js';

const steward = { actor: 'test' };

/** With couples, confidential rows, and keys that a few rows share or very many. */
function untidySources(dice: Dice) {
  return demoSources(40).map(({ name, config, rows }) => {
    const keyOf = dice.pick([(at) => at, (at) => at, (at) => at - (at % 3), (at) => (at % 4 === 0 ? 0 : at)]);
    const untidy = (row, at) => ({
      ...row,
      id: keyOf(at),
      suppress: dice.chance(0.02) ? 'Y' : '',
      ...(row.full_name && config.kind === 'person' && dice.chance(0.2) && { full_name: `${row.full_name} & Mary` }),
    });
    return { name, config: { ...config, key: 'id' }, rows: rows.slice(0, 90).map(untidy) };
  });
}

const load = (source, mode) => (pool) => {
  const inputs = [bytesInput(`${source.name}.csv`, Buffer.from(csvOf(source)))];
  return importSource(pool, { name: source.name, config: source.config, inputs, mode, importer: 'test' });
};

function reload(dice: Dice, source) {
  const [leaving, edited] = [dice.pick([0, 0.03, 0.3]), dice.pick([0, 0.03, 0.3])];
  const edit = (row) =>
    row.address && dice.chance(edited) ? { ...row, address: dice.pick(source.rows).address } : row;
  const rows = source.rows.filter((_, at) => at === 0 || !dice.chance(leaving)).map(edit);
  return load({ ...source, rows }, dice.pick(['replace', 'append']));
}

async function stewardsAction(dice: Dice, reader) {
  const kind = dice.pick(['person', 'person', 'address', 'organization', 'meeting']);
  const { rows } = await reader.query(
    `select entity_id as id, json_build_object('source', s.name, 'source_pk', source_pk) as record
     from assignment join bronze_record b on b.id = record_id join source s on s.id = source_id
     where assignment.kind = $1 and to_version is null order by record_id, part`,
    [kind],
  );
  const [one, other] = [dice.pick(rows), dice.pick(rows)] as any[];
  const mate = dice.pick(rows.filter(({ id }) => id === one.id)) as any;
  const decision = dice.between(1, 5);
  return dice.pick([
    (pool) => merge(pool, steward, [one.id, other.id]),
    (pool) => decide(pool, steward, { kind, verdict: 'different', records: [one.record, mate.record] }),
    (pool) => split(pool, steward, one.id, [one.record]),
    (pool) => mark(pool, steward, one.id, 'suppress'),
    (pool) => undo(pool, 'test', decision),
  ]);
}

const FAULTS = `
  select 'ended, with records', id from ended_id join assignment on entity_id = id and to_version is null
  union all select 'not in the mart', entity_id from assignment where kind = 'person' and served and to_version is null
    and entity_id not in (select master_person_id from mdm_person)
  union all select 'no records', master_person_id from mdm_person
    where master_person_id not in (select entity_id from assignment where served and to_version is null)
  union all select 'found, and not served', entity_id from person_name_key
    where entity_id not in (select master_person_id from mdm_person)
  union all select 'dropped from a live row', entity_id from assignment a
    where exists (select from assignment where (record_id, kind) = (a.record_id, a.kind) and to_version is null)
    and not exists (select from assignment where (record_id, kind, part) = (a.record_id, a.kind, a.part) and to_version is null)`;

function unlessRefused(error) {
  if (!(error instanceof UserError)) throw error;
}

test.each([1, 2, 3])('life %i stays sound, and is the same in shares', async (seed) => {
  const dice = new Dice(seed);
  const sides = [
    { pool: (await testDatabase()).pool, workers: 1 },
    { pool: (await testDatabase()).pool, workers: dice.between(2, 6) },
  ];
  const inBoth = (act) => Promise.all(sides.map(({ pool, workers }) => act(pool, workers)));
  const sources = untidySources(dice);
  await inBoth((pool) => changeSettings(pool, { hold_regrouped_share: 1, hold_retired_share: 1 }, 'test'));
  for (const source of sources) await inBoth(load(source, 'replace'));

  for (let step = 0; step < 5; step++) {
    for (let count = step && dice.between(1, 6); count > 0; count--) {
      const act = dice.chance(0.4) ? reload(dice, dice.pick(sources)) : await stewardsAction(dice, sides[0].pool);
      await inBoth((pool) => act(pool).catch(unlessRefused));
    }
    const full = dice.chance(0.5);
    expect((await sides[0].pool.query({ text: FAULTS, rowMode: 'array' })).rows).toEqual([]);
    await inBoth((pool, workers) => runPipeline(pool, { full, workers }));
    expect((await sides[0].pool.query({ text: FAULTS, rowMode: 'array' })).rows).toEqual([]);
    const [alone, inShares] = await inBoth(published);
    expect(inShares, `step ${step}`).toEqual(alone);
  }
});
