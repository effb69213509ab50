import { describe, expect, test } from 'vitest';
import { removeSource } from '../../src/ingest/load/manage.js';
import { discardRunData } from '../../src/pipeline/run-task.js';
import { changeSettings } from '../../src/pipeline/settings.js';
import { decide } from '../../src/pipeline/steward.js';
import { deferIndexes } from '../../src/pipeline/publish/deferred-indexes.js';
import { testDatabase } from '../support/database.js';
import { finishRun, runPipeline } from '../support/runs.js';
import { count, load, personOf, resident, residents } from './fixtures.js';

/** 100 voters, ten of whom are in a second list too. */
async function published() {
  const { pool } = await testDatabase();
  await load(pool, 'voters', residents(0, 100), { trust: 1, one_row_per_entity: true });
  await load(pool, 'crm', residents(0, 10));
  return { pool, run: await runPipeline(pool) };
}
const kindOf = (run, kind = 'person') => run.report.kinds.find((report) => report.kind === kind);
const rowVersions = async (pool) => (await pool.query('select xmin::text, * from mdm_person order by 2')).rows;

test('a first run serves each person and address once, and reports on each source', async () => {
  const { pool, run } = await published();
  expect(run.status).toBe('succeeded');
  expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([100, 100]);
  expect(await personOf(pool, 'crm', 3)).toMatchObject({ sources: ['crm', 'voters'], trust_tier: 'authoritative' });
  expect(kindOf(run)).toMatchObject({
    created: 100,
    cluster_sizes: [
      { size: 1, entities: 90 },
      { size: 2, entities: 10 },
    ],
  });
  expect(kindOf(run).overlap).toContainEqual({ left: 'crm', right: 'voters', entities: 10 });
  const crm = run.report.sources.find(({ source }) => source === 'crm');
  expect(crm).toMatchObject({ rows: 10, rows_handled: 10, rows_unnamed: 0 });
  expect(crm.kinds[0].null_rates).toMatchObject({ email: 0, voter_id: 1 });
  expect(await count(pool, 'run_artifact')).toBe(0);
});

test.each([1, 3])(
  'with %i workers, a source that comes back as another kind leaves none of its people',
  async (workers) => {
    const { pool } = await testDatabase();
    await load(pool, 'list', residents(0, 10));
    await runPipeline(pool);
    await removeSource(pool, 'list', 'test');
    await load(
      pool,
      'list',
      residents(0, 10).map(({ id, address, zip }) => ({ id, address, zip })),
      { kind: 'address' },
    );
    expect(kindOf(await runPipeline(pool, { workers }))).toMatchObject({ retired: 10 });
    expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([0, 10]);
  },
);

test('a full run on unchanged data rewrites no golden record', async () => {
  const { pool } = await published();
  const before = await rowVersions(pool);
  expect(kindOf(await runPipeline(pool, { full: true }))).toMatchObject({ trained: true, created: 0, updated: 0 });
  expect(await rowVersions(pool)).toEqual(before);
  expect(await count(pool, "link_score where kind = 'person' and probability > 0.9")).toBe(10);
});

describe('an incremental run', () => {
  test('conforms only the new rows, and joins them to the people they are', async () => {
    const { pool } = await published();
    await load(pool, 'crm', [...residents(50, 51), ...residents(200, 201)], { mode: 'append' });
    const run = await runPipeline(pool);
    expect(kindOf(run)).toMatchObject({ whole_because: null, trained: false, created: 1, updated: 1 });
    expect(run.report.sources.find(({ source }) => source === 'crm')).toMatchObject({ rows: 12, rows_handled: 2 });
    expect((await personOf(pool, 'crm', 50)).sources).toEqual(['crm', 'voters']);

    await load(pool, 'petition', residents(200, 201));
    await runPipeline(pool);
    expect((await personOf(pool, 'petition', 200)).sources).toEqual(['crm', 'petition']);
  });

  test('follows an edit and a removal, keeping ids', async () => {
    const { pool } = await published();
    const { master_person_id } = await personOf(pool, 'voters', 60);
    const snapshot = residents(0, 99).map((row) => (row.id === 60 ? { ...row, address: '9 Tarn Ct' } : row));
    await load(pool, 'voters', snapshot, { mode: 'replace' });
    expect(kindOf(await runPipeline(pool))).toMatchObject({ whole_because: null, updated: 1, retired: 1 });
    expect(await personOf(pool, 'voters', 60)).toMatchObject({
      master_person_id,
      address: expect.stringMatching(/9 Tarn Ct/i),
    });
    expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([99, 99]);
  });

  test('trains again when much of the data is new', async () => {
    const { pool } = await published();
    await load(pool, 'petition', residents(0, 80));
    const run = await runPipeline(pool);
    expect([run.status, kindOf(run).trained]).toEqual(['succeeded', true]);
  });

  test('limited to one kind leaves the others for the next run', async () => {
    const { pool } = await published();
    await load(pool, 'crm', residents(200, 202), { mode: 'append' });
    await runPipeline(pool, { kind: 'address' });
    expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([100, 102]);
    await runPipeline(pool);
    expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([102, 102]);
  });
});

describe('a safe run', () => {
  test('reports and changes nothing when it is dry', async () => {
    const { pool } = await published();
    await load(pool, 'crm', residents(200, 203), { mode: 'append' });
    expect(kindOf(await runPipeline(pool, { dry_run: true })).created).toBe(3);
    expect(await count(pool, 'mdm_person')).toBe(100);
    expect(kindOf(await runPipeline(pool)).created).toBe(3);
  });

  test('is held when a snapshot lacks most rows, and goes through once approved', async () => {
    const { pool } = await published();
    await load(pool, 'voters', residents(0, 30), { mode: 'replace' });
    const run = await runPipeline(pool);
    expect([run.status, await count(pool, 'mdm_person')]).toEqual(['held', 100]);
    expect(run.reason).toContain('retire 70 persons');
    await pool.query("update run set status = 'running', approved_by = 'test' where id = $1", [run.id]);
    expect([(await finishRun(pool, run.id)).status, await count(pool, 'mdm_person')]).toEqual(['succeeded', 30]);
  });

  test('is held when a junk link value would make strangers one person', async () => {
    const { pool } = await testDatabase();
    const rows = residents(0, 60).map((row) => ({ ...row, member: 'pending-7' }));
    await load(pool, 'members', rows, { links: [{ name: 'member', column: 'member' }] });
    expect(await runPipeline(pool)).toMatchObject({ status: 'held', reason: expect.stringContaining('giant cluster') });
  });

  test('serves nothing once it is cancelled', async () => {
    const { pool } = await published();
    await load(pool, 'petition', residents(200, 300));
    const afterStage = (stage) =>
      stage === 'resolve' && pool.query("update run set status = 'cancelled' where status = 'running'");
    expect((await runPipeline(pool, { afterStage })).status).toBe('cancelled');
    expect(await count(pool, 'mdm_person')).toBe(100);
  });

  test('computes again what a crash of the database lost', async () => {
    const { pool } = await testDatabase();
    await load(pool, 'voters', residents(0, 30));
    await runPipeline(pool, { afterStage: () => pool.query('truncate run_artifact') });
    expect(await count(pool, 'mdm_person')).toBe(30);
  });

  test('obeys a decision that was made after it had resolved', async () => {
    const { pool } = await published();
    const records = ['crm', 'voters'].map((source) => ({ source, source_pk: '3' }));
    const steward = { actor: 'test' };
    const afterStage = (stage) =>
      stage === 'resolve' && decide(pool, steward, { kind: 'person', verdict: 'different', records });
    await runPipeline(pool, { full: true, afterStage });
    expect((await personOf(pool, 'crm', 3)).sources).toEqual(['crm']);
  });

  test('leaves no index missing when it fails after dropping them', async () => {
    const { pool } = await testDatabase();
    const indexes = () => count(pool, "pg_indexes where tablename = 'mdm_person'");
    const before = await indexes();
    await deferIndexes(pool, ['mdm_person'], 'mdm_person', 1e6);
    expect(await indexes()).toBe(1);
    await discardRunData(pool, 1);
    expect(await indexes()).toBe(before);
  });
});

describe('settings', () => {
  test('a ranked list of sources chooses the golden value at the next run', async () => {
    const { pool } = await published();
    await load(pool, 'crm', [{ id: 3, ...resident(3), phone: '2078841236' }], { mode: 'append' });
    await runPipeline(pool);
    expect((await personOf(pool, 'crm', 3)).phone).toBe(resident(3).phone);
    await changeSettings(pool, { golden_rules: { person: { phone: ['crm'] } } }, 'test');
    await runPipeline(pool);
    expect((await personOf(pool, 'crm', 3)).phone).toBe('2078841236');
  });

  test('with auto-match off, likely pairs wait for review', async () => {
    const { pool } = await published();
    await changeSettings(pool, { auto_match: false }, 'test');
    expect(kindOf(await runPipeline(pool))).toMatchObject({ entities: 110, review: 10 });
  });

  test('a rule for a field that does not exist is refused by name', async () => {
    const { pool } = await testDatabase();
    await expect(changeSettings(pool, { golden_rules: { person: { fone: [] } } }, 'test')).rejects.toThrow(
      /"fone".*phone/,
    );
  });
});

test("a match target's rows are served only once another source matches them", async () => {
  const { pool } = await testDatabase();
  await load(pool, 'voters', residents(0, 100), { match_target: true });
  await load(pool, 'crm', residents(0, 3));
  await runPipeline(pool);
  expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([3, 3]);

  const { address: _, ...withoutStreet } = resident(40);
  await load(pool, 'petition', [{ id: 1, ...withoutStreet }]);
  await runPipeline(pool);
  expect([await count(pool, 'mdm_person'), await count(pool, 'mdm_address')]).toEqual([4, 4]);
  expect(await personOf(pool, 'petition', 1)).toMatchObject({
    sources: ['petition', 'voters'],
    address: expect.stringMatching(/^140 /),
  });
});
