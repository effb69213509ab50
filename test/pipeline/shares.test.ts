import { deserialize } from 'node:v8';
import { expect, test } from 'vitest';
import { loadDemo } from '../../src/demo/load.js';
import { demoSources } from '../../src/demo/sources.js';
import { currentModel, pinModel } from '../../src/pipeline/models.js';
import { changeSettings } from '../../src/pipeline/settings.js';
import { decide, mark, merge, pin } from '../../src/pipeline/steward.js';
import { STAGES } from '../../src/pipeline/tasks.js';
import { testDatabase } from '../support/database.js';
import { loadedDatabase, SMALL_DEMO } from '../support/jobs.js';
import { published } from '../support/published.js';
import { runPipeline } from '../support/runs.js';
import { load, resident, residents } from './fixtures.js';

const steward = { actor: 'test' };
const NEVER_HELD = { hold_regrouped_share: 1, hold_retired_share: 1 };

const idsOf = async (pool, kind, condition = 'true') =>
  (await pool.query(`select master_${kind}_id as id from mdm_${kind} where ${condition} order by 1`)).rows.map(
    ({ id }) => id,
  );

async function recordsOf(pool, id) {
  const text = 'select source, source_pk from mdm_person_source_link where master_person_id = $1 order by 1, 2';
  return (await pool.query(text, [id])).rows;
}

/** Rows that make the rarer paths of linkage matter: links, compared columns, and a block that nothing can split. */
async function loadOddSources(pool) {
  const members = residents(0, 60).map((row, at) => ({ ...row, member: at % 50, team: `team ${at % 7}` }));
  await load(pool, 'members', members, { links: [{ name: 'member', column: 'member' }], compare: ['team'] });
  const namesakes = Array.from({ length: 150 }, (_, id) => ({
    id,
    first_name: 'Ada',
    last_name: 'Manyfold',
    occupation: `trade ${id % 9}`,
  }));
  await load(pool, 'petition', namesakes);
}

/** What stands after each step in the life of a database whose runs have so many workers. */
async function lifeWith(workers) {
  const { pool } = await testDatabase();
  const steps = [];
  async function run(options = {}) {
    expect(await runPipeline(pool, { workers, ...options })).toMatchObject({ status: 'succeeded' });
    steps.push(await published(pool));
  }
  const sources = demoSources(200);
  await changeSettings(pool, NEVER_HELD, 'test');
  await loadDemo(pool, sources);
  await loadOddSources(pool);
  await run();

  for (const kind of ['person', 'organization', 'address'])
    await merge(pool, steward, (await idsOf(pool, kind)).slice(0, 3));
  const [parted, hidden, pinned] = await idsOf(pool, 'person', 'record_count = 3');
  await decide(pool, steward, { kind: 'person', verdict: 'different', records: await recordsOf(pool, parted) });
  await mark(pool, steward, hidden, 'suppress');
  await pin(pool, steward, pinned, { field: 'occupation', value: 'Lamplighter' });
  await run({ full: true });

  const edited = (row, at) => (at % 11 === 0 && row.zip ? { ...row, zip: '04101' } : row);
  await loadDemo(
    pool,
    sources.map((source) => ({
      ...source,
      rows: source.rows
        .filter((_, at) => at % 5 !== 2)
        .map(edited)
        .map((row) => ({ ...row, remark: 'new' })),
    })),
  );
  await run();
  await loadDemo(pool, sources);
  await run();

  await changeSettings(pool, { match_threshold: 0.5 }, 'test');
  await run();
  await pinModel(pool, 'person', (await currentModel(pool, 'person')).parameters, 'test');
  await run();
  await load(pool, 'late', [{ id: 1, ...resident(3) }]);
  await run();
  return steps;
}

test('a run in shares writes what a run in memory does, through decisions, reloads and changes of settings', async () => {
  const [inMemory, inShares] = await Promise.all([lifeWith(1), lifeWith(9)]);
  inMemory.forEach((tables, step) => {
    for (const name in tables) expect(inShares[step][name], `${name} after step ${step}`).toEqual(tables[name]);
  });
  expect(Object.entries(inMemory.at(-1)).filter(([, lines]) => lines.length === 0)).toEqual([]);
}, 240_000);

test('no task is dealt more than a part of the people', async () => {
  const { pool } = await loadedDatabase();
  const held = {};
  async function afterStage(stage) {
    if (stage !== 'move') return;
    const { rows } = await pool.query("select name, data from run_artifact where name ~ '^(dealt|moved)/person/'");
    for (const { name, data } of rows) {
      const task = name.slice(0, name.lastIndexOf('/'));
      held[task] = (held[task] ?? 0) + deserialize(data).numbers.length;
    }
  }
  const { report } = await runPipeline(pool, { workers: 12, afterStage });
  expect(Object.keys(held).length).toBeGreaterThan(12);
  expect(Math.max(...Object.values(held))).toBeLessThan(report.kinds[0].mentions / 2);
});

test('a run in shares ends the same whichever stage loses its results in a crash of the database', async () => {
  const undisturbed = await loadedDatabase();
  await runPipeline(undisturbed.pool);
  const expected = await published(undisturbed.pool);
  for (const lostAfter of STAGES.slice(1, -1)) {
    const { pool } = await loadedDatabase();
    const afterStage = (stage) => stage === lostAfter && pool.query('truncate run_artifact');
    await runPipeline(pool, { workers: 3, afterStage });
    expect(await published(pool), lostAfter).toEqual(expected);
  }
}, 240_000);

test.each(['score', 'group', 'resolve'])('a merge made after the %s stage holds, across shares', async (madeAfter) => {
  const { pool } = await testDatabase();
  await loadDemo(pool, SMALL_DEMO.slice(0, 2));
  await runPipeline(pool);
  const before = await idsOf(pool, 'person');
  const afterStage = (stage) => stage === madeAfter && merge(pool, steward, before.slice(0, 6));
  expect(await runPipeline(pool, { full: true, workers: 5, afterStage })).toMatchObject({ status: 'succeeded' });
  const after = await idsOf(pool, 'person');
  expect(after.filter((id) => before.slice(0, 6).includes(id))).toHaveLength(1);
  expect(after).toHaveLength(before.length - 5);
});
