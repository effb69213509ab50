import { expect, test } from 'vitest';
import { testApp } from '../support/app.js';

const { admin, pool } = await testApp();
const start = async (body?: object) => (await admin.post('/v1/admin/runs').send(body).expect(202)).body;

test('a run is queued with no body, joined when asked for again, and cancelled once', async () => {
  const run = await start();
  expect(run).toMatchObject({ status: 'queued', full: false, dry_run: false, requested_by: 'test-admin' });
  expect((await start({})).id).toBe(run.id);
  expect((await start({ dry_run: true })).id).not.toBe(run.id);
  await admin.post(`/v1/admin/runs/${run.id}/approve`).expect(409);
  await admin.post(`/v1/admin/runs/${run.id}/cancel`).type('json').expect(200);
  await admin.post(`/v1/admin/runs/${run.id}/cancel`).expect(409);
  expect((await admin.get(`/v1/admin/runs/${run.id}`)).body).toMatchObject({
    status: 'cancelled',
    reason: 'Cancelled by test-admin',
  });
});

test('a misspelt option is refused, not taken for a real run', async () => {
  expect((await admin.post('/v1/admin/runs').send({ dryrun: true }).expect(400)).body.detail).toContain('dryrun');
});

test('approval queues a held run again', async () => {
  const { id } = await start({ kind: 'bill' });
  await pool.query("update run set status = 'held' where id = $1", [id]);
  expect((await admin.post(`/v1/admin/runs/${id}/approve`).expect(202)).body).toMatchObject({
    status: 'queued',
    approved_by: 'test-admin',
  });
});

test('runs are listed newest first, a page at a time', async () => {
  const ids = [(await start({ full: true })).id, (await start({ full: true, dry_run: true })).id];
  const first = (await admin.get('/v1/admin/runs?limit=1')).body;
  const second = (await admin.get('/v1/admin/runs').query({ limit: 1, cursor: first.next_cursor })).body;
  expect([second.data[0].id, first.data[0].id]).toEqual(ids);
});

test('a schedule is set in its time zone, and cleared', async () => {
  const { body } = await admin
    .put('/v1/admin/schedule')
    .send({ cron: '0 3 * * *', timezone: 'America/Phoenix' })
    .expect(200);
  expect(body.schedule.next_run_at).toMatch(/T10:00:00/);
  expect((await admin.get('/v1/admin/schedule')).body).toEqual(body);
  await admin.delete('/v1/admin/schedule').expect(200);
  expect((await admin.get('/v1/admin/schedule')).body).toEqual({ schedule: null });
});

test.for([{ cron: 'nightly' }, { cron: '3' }, { cron: '0 0 31 2 *' }, { cron: '0 3 * * *', timezone: 'Mars/Olympus' }])(
  'the schedule %o is refused',
  async (schedule) => {
    await admin.put('/v1/admin/schedule').send(schedule).expect(400);
  },
);
