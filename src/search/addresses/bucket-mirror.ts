import { setImmediate as breathe } from 'node:timers/promises';
import type { Pool } from '../../db/pool.js';
import { LATEST_VERSION } from '../latest-version.js';

/** So many rows are taken in within a few milliseconds. */
const SLICE = 1000;

/** A copy in memory of one of the address index's tables. */
interface Mirrored<Row> {
  /** Takes a bucket's row, in place of any that it had. */
  set(row: Row): void;
}

type AddressRows = Map<string, Record<string, unknown>>;

/** Fetches these columns of some addresses. The subselect hides the ids from the planner, so one plan serves always. */
export const addressQuery = (name: string, columns: readonly string[]) => ({
  name,
  text: `
    select ${LATEST_VERSION} as version, json_agg(address) as found
    from unnest((select $1::text[])) as wanted (id), lateral (
      select ${['master_address_id as id', ...columns].join()} from mdm_address
      where master_address_id = wanted.id limit 1
    ) address`,
});

const IDS_ONLY = addressQuery('address_ids', []);

/** Keeps such a copy up with what is published. Each read checks the version, so nothing polls and nothing is stale. */
export class BucketMirror<Row, Copy extends Mirrored<Row>> {
  private copy: Copy;
  private version = 0;
  private refresh?: Promise<void>;

  constructor(
    private readonly pool: Pool,
    private readonly table: string,
    private readonly create: () => Copy,
  ) {
    this.copy = create();
  }

  /** What `find` finds in the copy, with the mart's rows for the `ids` that it names, all of one published version. */
  async read<Found extends { ids: string[] }>(
    find: (copy: Copy) => Found,
    query = IDS_ONLY,
  ): Promise<[Found, AddressRows]> {
    for (;;) {
      while (this.refresh) await this.refresh;
      const { version } = this;
      const found = find(this.copy);
      const { rows } = await this.pool.query<{ version: number; found: { id: string }[] | null }>({
        ...query,
        values: [`{${found.ids.join()}}`],
      });
      if (rows[0].version === version) return [found, new Map(rows[0].found?.map((row) => [row.id, row]))];
      if (rows[0].version !== this.version) await this.catchUp();
    }
  }

  catchUp(): Promise<void> {
    return (this.refresh ??= this.load().finally(() => (this.refresh = undefined)));
  }

  private async load(): Promise<void> {
    const { rows } = await this.pool.query<Row & { latest: number; bucket: string | null }>(
      `select latest, changed.* from (select ${LATEST_VERSION} as latest) published
       left join ${this.table} changed on changed.version > $1`,
      [this.version],
    );
    if (rows[0].latest < this.version) {
      // The database was restored from a backup.
      [this.copy, this.version] = [this.create(), 0];
      return this.load();
    }
    for (const [at, row] of rows.entries()) {
      if (row.bucket !== null) this.copy.set(row);
      if (at % SLICE === SLICE - 1) await breathe();
    }
    this.version = rows[0].latest;
  }
}
