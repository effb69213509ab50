import { memoryMegabytes } from '../db/cluster/tuning.js';
import { orm, type Queryable } from '../db/pool.js';
import { kindState, type Marks } from '../db/schema/pipeline.js';
import type { run } from '../db/schema/runs.js';
import { KIND_NAMES, type KindName } from '../kinds/fields.js';
import { KINDS } from '../kinds/registry.js';
import type { Model } from '../linkage/resolver.js';
import { hash53 } from '../normalize/hash.js';
import { sumOf } from '../normalize/sum.js';
import { countChanges, type ChangeCount } from './changes.js';
import { pinnedParameters } from './models.js';
import { hiddenWith } from './publish/served.js';
import { CHUNK_RECORDS } from './records.js';
import { readSettings, thresholdsOf, type Settings } from './settings.js';

export type Run = typeof run.$inferSelect;
type KindState = typeof kindState.$inferSelect;

/** A model no longer stands for the data when this share of it has changed since training. */
export const STALE_SHARE = 0.2;

/** Scoring a share also takes its rows' candidates, and so two or three times as many rows as this. */
const SHARE_ROWS = 250_000;
/** What a row takes in a task that holds a whole kind, as measured on 2M and 10M rows. */
const ROW_BYTES = 1000;
/** Node's sets and texts have limits that more rows than this can meet, whatever the memory. */
const MOST_ROWS_IN_MEMORY = 12_000_000;
/** An incremental run holds the changed rows and all their neighbours in one task. */
const mostChanges = (rows: number): number => Math.max(250_000, rows / 100);

const rowsIn = (marks: Marks): number => sumOf(Object.values(marks), (mark) => mark?.rows ?? 0);

export interface KindPlan {
  kind: KindName;
  /** How much of each source the served entities were made from. */
  seen: Marks;
  /** Why every record is resolved again; without it, only the changed ones and their neighbours are. */
  wholeBecause?: string;
  train: boolean;
  /** Its resolver scores pairs by a model. */
  isScored: boolean;
  pinned?: Model['parameters'];
  settingsDigest: string;
  /** Nothing but new rows sets this run off, so it is not held for the merges that they bring. */
  onlyAdds: boolean;
}

/** What a run will do, fixed when it starts: rows imported after that wait for the next run. */
export interface RunPlan {
  /** The last run that had published when this was planned. */
  afterRun: number;
  marks: Marks;
  sourceNames: Record<number, string>;
  settings: Settings;
  kinds: KindPlan[];
  /** The first record id of each chunk to conform. */
  chunks: number[];
  /** How many rows a task should hold, and how many homes (see `census.ts`) that takes. Left out where one task holds a whole kind. */
  sharing?: { rows: number; homes: number };
}

export async function planRun(db: Queryable, request: Pick<Run, 'full' | 'kind'>, workers: number): Promise<RunPlan> {
  const { rows: sources } = await db.query<{ id: number; name: string; revision: number; load: number }>(
    'select s.id, s.name, s.revision, max(l.id) as load from source s join load l on l.source_id = s.id group by s.id',
  );
  const marks: Marks = Object.fromEntries(sources.map(({ id, revision, load }) => [id, { load, revision, rows: 0 }]));
  const settings = await readSettings(db);
  const states = await orm(db).select().from(kindState);
  const countsByMarks = new Map<string, ChangeCount[]>();

  const kinds: KindPlan[] = [];
  for (const kind of await kindsToRun(db, request.kind as KindName | null)) {
    const state = states.find((candidate) => candidate.kind === kind);
    const seen = state?.marks ?? {};
    const counts = countsByMarks.get(JSON.stringify(seen)) ?? (await countChanges(db, seen, marks));
    countsByMarks.set(JSON.stringify(seen), counts);
    for (const { id, revision, load } of sources) {
      const change = counts.find((count) => count.source_id === id);
      marks[id] = { load, revision, rows: (seen[id]?.rows ?? 0) + (change?.added ?? 0) - (change?.retired ?? 0) };
    }
    const pinned = await pinnedParameters(db, kind);
    const settingsDigest = [pinned, [thresholdsOf(settings), settings.golden_rules[kind]]]
      .map((part) => hash53(JSON.stringify(part ?? null)))
      .join();
    const extent = extentOf(request.full, state, marks, counts, settingsDigest);
    kinds.push({ kind, seen, pinned, settingsDigest, isScored: !!KINDS[kind].resolver.spec, ...extent });
  }
  const chunks = kinds.some((kind) => kind.wholeBecause) ? await chunkStarts(db) : [];
  return {
    afterRun: await lastPublishedRun(db),
    marks,
    sourceNames: Object.fromEntries(sources.map(({ id, name }) => [id, name])),
    settings,
    kinds,
    chunks,
    sharing: sharingOf(rowsIn(marks), workers),
  };
}

function sharingOf(rows: number, workers: number): RunPlan['sharing'] {
  const fitsInMemory = rows <= Math.min(MOST_ROWS_IN_MEMORY, (memoryMegabytes() * 2 ** 20) / 2 / ROW_BYTES);
  if (rows === 0 || (workers === 1 && fitsInMemory)) return undefined;
  const homes = Math.max(workers, Math.ceil(rows / SHARE_ROWS));
  return { rows: Math.ceil(rows / homes), homes };
}

/** A new row of a suppressed person is known for one only once people are resolved, so those kinds cannot be left out. */
async function kindsToRun(db: Queryable, only: KindName | null): Promise<readonly KindName[]> {
  if (!only) return KIND_NAMES;
  const { rowCount } = await db.query(
    `select where exists (select from assignment where not served and to_version is null)
       or exists (select from decision where action = 'suppress' and undone_at is null)`,
  );
  const needed = rowCount ? [only, ...hiddenWith(only)] : [only];
  return KIND_NAMES.filter((kind) => needed.includes(kind));
}

function extentOf(
  full: boolean,
  state: KindState | undefined,
  marks: Marks,
  counts: ChangeCount[],
  settingsDigest: string,
): Pick<KindPlan, 'wholeBecause' | 'train' | 'onlyAdds'> {
  if (!state) return { wholeBecause: 'this is the first run', train: true, onlyAdds: true };
  const added = sumOf(counts, (count) => count.added);
  const retired = sumOf(counts, (count) => count.retired);
  const rowsSeen = rowsIn(state.marks);
  const reconfigured = Object.entries(state.marks).some(([id, mark]) => marks[Number(id)]?.revision !== mark?.revision);
  const repinned = settingsDigest.split(',')[0] !== state.settings.split(',')[0];
  const settingsChanged = settingsDigest !== state.settings;
  const onlyAdds = added > 0 && retired === 0 && !reconfigured && !settingsChanged;

  const trainBecause =
    (full && 'a full run was asked for') ||
    (reconfigured && "a source's config changed") ||
    (repinned && 'the pinned model changed') ||
    (added + retired > 0 &&
      added + retired + state.mentions_changed_since > STALE_SHARE * rowsSeen &&
      'much of the data changed since training') ||
    (added + retired > mostChanges(rowsSeen) && 'too many rows changed to resolve them one by one');
  if (trainBecause) return { wholeBecause: trainBecause, train: true, onlyAdds };
  return { wholeBecause: settingsChanged ? 'settings changed' : undefined, train: false, onlyAdds };
}

/** Skips along the id index, so that gaps in the ids make no empty chunks. */
async function chunkStarts(db: Queryable): Promise<number[]> {
  const { rows } = await db.query<{ first: number }>(
    `with recursive chunk (first) as (
       select min(id) from bronze_record
       union all
       select (select min(id) from bronze_record where id >= chunk.first::bigint + $1) from chunk where first is not null
     ) select first from chunk where first is not null`,
    [CHUNK_RECORDS],
  );
  return rows.map((row) => row.first);
}

export async function lastPublishedRun(db: Queryable): Promise<number> {
  const { rows } = await db.query<{ run_id: number }>(
    'select run_id from version where run_id is not null order by id desc limit 1',
  );
  return rows.at(0)?.run_id ?? 0;
}
