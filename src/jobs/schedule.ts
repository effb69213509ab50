import { CronExpressionParser } from 'cron-parser';
import { getTableColumns, lte, sql } from 'drizzle-orm';
import { z } from 'zod';
import { inTransaction, orm, type Pool, type Queryable } from '../db/pool.js';
import { runSchedule } from '../db/schema/jobs.js';
import { UserError } from '../normalize/errors.js';
import { requestRunIn } from './runs.js';

export const scheduleSchema = z.strictObject({
  cron: z.string().trim().min(1).max(200).describe('A cron expression, such as `0 3 * * *`.'),
  timezone: z.string().max(100).default('UTC').describe('An IANA name, such as `America/Chicago`.'),
  full: z.boolean().default(false),
});
type Schedule = z.infer<typeof scheduleSchema>;

const { id: _id, ...shown } = getTableColumns(runSchedule);

function nextTime({ cron, timezone }: Schedule): Date {
  try {
    new Intl.DateTimeFormat('en', { timeZone: timezone });
    if (!/^(@\w+|\S+(\s+\S+){4,5})$/.test(cron)) throw new Error('a cron expression has five fields');
    return CronExpressionParser.parse(cron, { tz: timezone }).next().toDate();
  } catch (error) {
    throw new UserError(`The schedule is not valid: ${(error as Error).message}`);
  }
}

export const readSchedule = async (db: Queryable) => (await orm(db).select(shown).from(runSchedule)).at(0) ?? null;

export async function setSchedule(db: Queryable, schedule: Schedule, actor: string) {
  const row = { ...schedule, set_by: actor, next_run_at: nextTime(schedule) };
  await orm(db).insert(runSchedule).values(row).onConflictDoUpdate({ target: runSchedule.id, set: row });
  return row;
}

export async function clearSchedule(db: Queryable): Promise<void> {
  await orm(db).delete(runSchedule);
}

/** Queues the scheduled run if it is due: once, however many workers ask and however many times were missed. */
export const runIfDue = (pool: Pool): Promise<void> =>
  inTransaction(pool, async (client) => {
    const [due] = await orm(client)
      .select()
      .from(runSchedule)
      .where(lte(runSchedule.next_run_at, sql`now()`))
      .for('update');
    if (!due) return;
    await orm(client)
      .update(runSchedule)
      .set({ next_run_at: nextTime(due) });
    await requestRunIn(client, { full: due.full, dry_run: false }, 'schedule');
  });
