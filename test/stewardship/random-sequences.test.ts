import fc from 'fast-check';
import { expect, test } from 'vitest';
import { lookUpId } from '../../src/identity/lookup.js';
import { ISOLDE, MIRELA, ODELL, TAVISH, testSite } from '../identity/site.js';

/** Each key always stands for the same person, and some people have several keys. */
const PEOPLE = [ODELL, ODELL, MIRELA, MIRELA, TAVISH, ISOLDE];
const SOURCES = ['a', 'b'];

const index = fc.nat(1000);
const rows = fc.uniqueArray(fc.tuple(fc.nat(PEOPLE.length - 1), fc.boolean()), {
  minLength: 2,
  selector: ([key]) => key,
});
const step = fc.oneof(
  fc.record({ load: fc.constantFrom(...SOURCES), mode: fc.constantFrom('append', 'replace'), rows }),
  fc.record({ full: fc.boolean() }),
  fc.record({ verdict: fc.constantFrom('same', 'different'), picks: fc.tuple(index, index) }),
  fc.record({ verdict: fc.constantFrom('same', 'different'), picks: fc.tuple(index, index) }),
  fc.record({ undo: index }),
);

const ORPHANS = `
  select 'link' from mdm_person_source_link l where not exists (select from mdm_person p where p.master_person_id = l.master_person_id)
  union all
  select 'entity' from mdm_person p
  where record_count <> (select count(*) from mdm_person_source_link l where l.master_person_id = p.master_person_id)
  union all
  select 'address' from mdm_address full join mdm_address_source_link using (master_address_id) where source is null or sources is null
  union all
  select 'twice' from assignment where to_version is null group by record_id, part, kind having count(*) > 1
  union all
  select 'ended' from ended_id join assignment on entity_id = id and to_version is null`;

async function play(steps) {
  const site = await testSite();
  const standing: any[] = [];
  const live = new Set<string>();
  /** For each id, the people whom it has stood for. */
  const owners = new Map<string, Set<object>>();
  const followed = new Set<string>();
  let cursor: string | undefined;
  let ids: Record<string, string> = {};

  async function take({ load, mode, rows, full, verdict, picks, undo }: any) {
    if (load) {
      await site.load(
        load,
        rows.map(([id, edited]) => ({ id, ...PEOPLE[id], occupation: edited ? 'Farrier' : '' })),
        { mode },
      );
      if (mode === 'replace') for (const key of live) if (key.startsWith(load)) live.delete(key);
      for (const [key] of rows) live.add(`${load}:${key}`);
    } else if (verdict) {
      const keys = [...live].sort();
      const records = picks.map((pick) => keys[pick % keys.length]);
      if (records[0] === records[1]) return;
      const response = await site.decide(verdict, ...records);
      expect(response.status).toBeOneOf(standing.length > 0 ? [201, 409] : [201]);
      if (response.status === 201) standing.push({ verdict, records, response });
    } else if (undo === undefined) {
      await site.run({ full });
      expect(Object.keys(await site.ids()).sort()).toEqual([...live].sort());
    } else if (standing.length > 0) {
      await site.undo(standing.splice(undo % standing.length, 1)[0].response).expect(200);
    }
  }

  async function check() {
    ids = await site.ids();
    for (const { verdict, records } of standing) {
      const [a, b] = records.map((key) => ids[key]);
      if (a && b) expect(a === b, `${verdict} ${records}`).toBe(verdict === 'same');
    }
    for (const id of new Set(Object.values(ids))) {
      const people = Object.keys(ids).flatMap((key) => (ids[key] === id ? PEOPLE[key.slice(2)] : []));
      const earlier = owners.get(id) ?? new Set(people);
      expect(
        people.some((person) => earlier.has(person)),
        `${id} passed to a stranger`,
      ).toBe(true);
      owners.set(id, new Set([...earlier, ...people]));
    }
    expect((await site.pool.query(ORPHANS)).rows).toEqual([]);

    const news = await site.changes(cursor);
    cursor = news.cursor;
    for (const [event, id] of news.events.map((text) => text.split(' '))) {
      if (event === 'created') followed.add(id);
      if (event === 'merged' || event === 'retired') followed.delete(id);
    }
    expect(followed).toEqual(new Set(Object.values(ids)));
  }

  for (const next of steps) {
    await take(next);
    await check();
  }
  for (const id of owners.keys()) {
    const found: any = await lookUpId(site.pool, 'person', id);
    expect(found.status === 'retired' || Object.values(ids).includes(found.id), `${id} is ${found.status}`).toBe(true);
  }
  await site.app.close();
}

test('no sequence of imports, decisions, undos and runs loses a decision, reuses an id or leaves an orphan', async () => {
  const start = { load: 'a', mode: 'append', rows: PEOPLE.map((_, key) => [key, false]) };
  const sequences = fc.array(step, { minLength: 14, maxLength: 22 });
  await fc.assert(
    fc.asyncProperty(sequences, (steps) => play([start, { full: false }, ...steps, { full: false }, { full: true }])),
    { seed: Number(process.env.SEED ?? 5), numRuns: Number(process.env.RUNS ?? 4), endOnFailure: true },
  );
}, 600_000);
