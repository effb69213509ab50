import { orm, type Queryable } from '../db/pool.js';
import { source as sourceTable } from '../db/schema/bronze.js';
import { settingsOf } from '../ingest/source.js';
import type { Kind } from '../kinds/kind.js';
import { concatMentions, contentAt, type Mentions } from '../linkage/mentions.js';
import type { Model, Thresholds } from '../linkage/resolver.js';
import { Heirs, pairByContent, pairByFoundingKey, pairByKey, pairRenumbered } from './heirs.js';
import { pairByModel } from './heirs-by-model.js';
import { keyAt, mentionKey, mentionKeySql, recordsAndParts, rowsByKey, sqlNumbers } from './mention-key.js';
import { foundingHash } from './mint.js';

export type LoadMentions = (recordIds: number[]) => Promise<Mentions>;

/** Retired records under the same key as a new one, that had an id or that a steward decided on. */
const UNDER_THE_SAME_KEY = `
  select distinct old.id
  from bronze_record old
  join bronze_record new on (new.source_id, new.source_pk) = (old.source_id, old.source_pk) and new.id > old.id
  where old.retired_by_load_id is not null and new.id = any($1)
    and (exists (select from assignment where record_id = old.id) or exists (select from decision_record where record_id = old.id))`;

const OF_RETIRED_ENTITIES = `
  select distinct a.record_id as id
  from ended_id e join assignment a on (a.entity_id, a.to_version, a.kind) = (e.id, e.version, $2)
  where e.founding_hash = any($1)`;

/** The last records of suppressed entities that lost them all. */
const OF_DEPARTED_SUPPRESSED = `
  select distinct a.record_id, a.part, a.entity_id
  from decision d
  join decision_record r on r.decision_id = d.id
  join ended_id named on named.id = r.entity_id
  join ended_id e on e.id = coalesce(named.merged_into, named.id)
  join assignment a on (a.entity_id, a.to_version, a.kind) = (e.id, e.version, $1)
  join bronze_record b on b.id = a.record_id and b.retired_by_load_id is not null
  where d.kind = $1 and d.action = 'suppress' and d.undone_at is null`;

interface Assigned {
  record_id: number;
  part: number;
  entity_id: string;
}

const EXTEND_LINES = `
  with pairs as (
    select pair.*, coalesce(known.line, ${mentionKeySql('pair.old_id', 'pair.old_part')}) as line
    from unnest($1::int[], $2::smallint[], $3::int[], $4::smallint[]) pair(old_id, old_part, new_id, new_part)
    left join succession known on (known.record_id, known.part, known.kind) = (pair.old_id, pair.old_part, $5)
  )
  insert into succession (record_id, part, kind, line)
  select old_id, old_part, $5, line from pairs union all select new_id, new_part, $5, line from pairs
  on conflict do nothing`;

/** The retired records, of earlier runs too, that the added rows might succeed. */
async function findForerunners(db: Queryable, kind: Kind, added: Mentions): Promise<number[]> {
  const {
    rows: [any],
  } = await db.query<{ records: boolean; entities: boolean }>(
    `select exists (select from bronze_record where retired_by_load_id is not null) as records,
       exists (select from ended_id where founding_hash is not null) as entities`,
  );
  const found: { id: number }[][] = [];
  if (any.records) found.push((await db.query<{ id: number }>(UNDER_THE_SAME_KEY, [sqlNumbers(added.record)])).rows);
  if (any.entities && kind.foundingKey) {
    const hashes = added.keys.map((_, row) => foundingHash(kind, added, row)).filter((hash) => hash !== 0);
    found.push((await db.query<{ id: number }>(OF_RETIRED_ENTITIES, [sqlNumbers(hashes), kind.name])).rows);
  }
  return found.flat().map((row) => row.id);
}

async function presentAssignments(db: Queryable, kind: Kind, { record }: Mentions): Promise<Assigned[]> {
  const { rows } = await db.query<Assigned>(
    'select record_id, part, entity_id from assignment where record_id = any($1) and kind = $2 and to_version is null',
    [sqlNumbers(record), kind.name],
  );
  return rows;
}

/** The entity of each assigned row, as a number from 0; -1 for the other rows. */
function entitiesOf(all: Mentions, assigned: readonly Assigned[]): Int32Array {
  const rowOfKey = rowsByKey(all);
  const ids = [...new Set(assigned.map((row) => row.entity_id))].sort();
  const numbers = new Map(ids.map((id, number) => [id, number]));
  const entities = new Int32Array(all.table.size).fill(-1);
  for (const { record_id, part, entity_id } of assigned) {
    const row = rowOfKey.get(mentionKey(record_id, part));
    if (row >= 0) entities[row] = numbers.get(entity_id) as number;
  }
  return entities;
}

async function keylessSources(db: Queryable): Promise<string[]> {
  const sources = (await orm(db).select().from(sourceTable)).map((source) => ({ ...source, ...settingsOf(source) }));
  // A donor's key is a hash too, but a donor who is gone from a file of transactions was not edited.
  return sources.filter(({ key, transactions }) => key === null && !transactions).map(({ name }) => name);
}

const extendLines = (db: Queryable, kind: Kind, oldKeys: number[], newKeys: number[]) =>
  db.query(EXTEND_LINES, [...recordsAndParts(oldKeys), ...recordsAndParts(newKeys), kind.name]);

/**
 * Settles the successions of the records that say just what those did which they replace, as most do when a whole file
 * is edited. `olds[i]` gave way to `news[i]`. Returns the places of the other pairs.
 */
export async function succeedUnchanged(db: Queryable, kind: Kind, olds: number[], news: number[], load: LoadMentions) {
  const mentions = await load([...olds, ...news]);
  const rows = rowsByKey(mentions);
  const rowsOf = (record: number) => {
    const found: number[] = [];
    for (let row; (row = rows.get(mentionKey(record, found.length))) >= 0;) found.push(row);
    return found;
  };
  const [oldKeys, newKeys, changed]: number[][] = [[], [], []];
  olds.forEach((old, at) => {
    const [before, after] = [rowsOf(old), rowsOf(news[at])];
    const isSame = (row: number, part: number) => contentAt(mentions, row) === contentAt(mentions, after[part]);
    if (before.length !== after.length || !before.every(isSame)) return void changed.push(at);
    for (const row of before) oldKeys.push(keyAt(mentions, row));
    for (const row of after) newKeys.push(keyAt(mentions, row));
  });
  if (oldKeys.length > 0) await extendLines(db, kind, oldKeys, newKeys);
  return changed;
}

/**
 * Notes which new mention succeeds which retired one, and so inherits its id and the decisions made about it. These
 * are facts about bronze, which hold whether or not the run is published. Returns warnings.
 */
export async function recordSuccessions(
  db: Queryable,
  kind: Kind,
  retired: Mentions,
  added: Mentions,
  model: Model | undefined,
  thresholds: Thresholds,
  load: LoadMentions,
): Promise<string[]> {
  if (added.table.size === 0) return [];
  const atHand = new Set(retired.record);
  const { rows: departed } = await db.query<Assigned>(OF_DEPARTED_SUPPRESSED, [kind.name]);
  const forerunners = (await findForerunners(db, kind, added)).concat(departed.map((row) => row.record_id));
  const earlier = [...new Set(forerunners)].filter((record) => !atHand.has(record));
  if (earlier.length + retired.table.size === 0) return [];

  const all = concatMentions([added, retired, ...(earlier.length > 0 ? [await load(earlier)] : [])]);
  const heirs = new Heirs(kind, all, added.table.size);
  const entities = entitiesOf(all, await presentAssignments(db, kind, retired));
  // Many rows share an address, so an equal one shows nothing.
  if (kind.name !== 'address') pairRenumbered(heirs, entities);
  const strangers = pairByKey(heirs);
  pairByFoundingKey(heirs);
  pairByContent(heirs, entities);
  if (model) pairByModel(heirs, { entities, model, thresholds }, await keylessSources(db));
  // A suppression must find its entity again in any later list, however long it was away.
  if (model && departed.length > 0) pairByModel(heirs, { entities: entitiesOf(all, departed), model, thresholds }, []);

  const keysOf = (rows: number[]) => rows.map((row) => keyAt(all, row));
  await extendLines(db, kind, keysOf(heirs.olds), keysOf(heirs.news));
  // That a row's address is another one now is no news.
  if (kind.name === 'address') return [];
  return Array.from(
    strangers,
    ([source, count]) =>
      `${source}: ${count} of its keys now stand for another ${kind.name}, which inherits no id or decision by that key.`,
  );
}
