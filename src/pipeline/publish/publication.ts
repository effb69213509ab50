import { MARTS } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import { sqlNumbers } from '../../identity/mention-key.js';
import { IDENTITY_TABLES, writeIdentity } from '../../identity/write.js';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import type { Kind } from '../../kinds/kind.js';
import { KINDS } from '../../kinds/registry.js';
import { concatMentions } from '../../linkage/mentions.js';
import { saveReviewQueue } from '../../stewardship/review-queue.js';
import { currentModel } from '../models.js';
import { resolveChanges, type Regroup } from '../resolve-changes.js';
import { thresholdsOf, type Settings } from '../settings.js';
import { addressIndex } from './address-index.js';
import { identify, type Identified } from './identified.js';
import { clearLinkScores, writeLinkScores } from './link-scores.js';
import type { MartIndex } from './mart-index.js';
import { writeMart } from './mart.js';
import { nameIndex } from './name-index.js';
import { addressPlaceIndex, gazetteerIndex } from './place-index.js';
import { addressWithheld, hiddenWith, rowMarker, servedRows } from './served.js';

function indexesOf(kind: Kind): MartIndex[] {
  if (kind.name === 'address') return [addressIndex(), addressPlaceIndex()];
  return kind.name === 'jurisdiction' ? [nameIndex(kind), gazetteerIndex()] : [nameIndex(kind)];
}

export const SHARED_TABLES = [...IDENTITY_TABLES, 'link_score', 'blocking_bucket'];
export const searchTablesOf = (kind: Kind): string[] => indexesOf(kind).flatMap((index) => index.tables);
export const tablesOf = (kind: Kind): string[] => [MARTS[kind.name].name, ...searchTablesOf(kind)];

/** For progress: the part of writing a share that goes to its mart. */
const MART_SHARE = 0.65;

export interface Written {
  /** Entities that are served before and after, with other content. */
  updated: number;
  /** Rows of the mart. */
  rows: number;
}

/** The one path by which entities reach the marts. It writes within the caller's transaction, as one version. */
export class Publication {
  /** Records that were hidden or shown in one kind, and the kinds that were written whole after that. */
  private readonly turned: { kind: KindName; records: number[]; followedBy: KindName[] }[] = [];

  constructor(
    private readonly client: Client,
    private readonly version: number,
    private readonly settings: Settings,
  ) {}

  /** With `whole`, the shares together are all of the kind. */
  async write(
    kind: Kind,
    whole: boolean,
    shares: AsyncIterable<Identified> | Iterable<Identified>,
    onRows?: (handled: number) => void,
  ): Promise<Written> {
    const { client, version } = this;
    const mark = rowMarker(client, whole);
    const written = { updated: 0, rows: 0 };
    const turned: number[][] = [];
    let handled = 0;
    if (whole) await clearLinkScores(client, kind.name);
    for await (const identified of shares) {
      const { outcome, identity } = identified;
      const { mentions, guidance, settled } = outcome;
      const served = await servedRows(mark, outcome);
      const golden = {
        rankedSources: this.settings.golden_rules[kind.name] ?? {},
        pins: guidance.pins,
        verified: guidance.verified,
        addressWithheld: kind.name === 'address' ? undefined : await addressWithheld(mark, mentions),
      };
      const onProgress = (share: number) => onRows?.(handled + MART_SHARE * share * mentions.table.size);
      const { updatedIds, rowsWritten } = await writeMart(
        client,
        version,
        identified,
        served,
        golden,
        indexesOf(kind),
        onProgress,
      );
      turned.push((await writeIdentity(client, identity, { version, served, updatedIds, settled })).servedChanged);
      await saveReviewQueue(client, { ...outcome, served });
      await writeLinkScores(client, outcome);
      written.updated += updatedIds.length;
      written.rows += rowsWritten;
      handled += mentions.table.size;
      onRows?.(handled);
    }

    if (whole) for (const { followedBy } of this.turned) followedBy.push(kind.name);
    this.turned.push({ kind: kind.name, records: turned.flat(), followedBy: [] });
    return written;
  }

  /** Publishes the entities of these records again, regrouped if `regroup` is given. */
  async republish(kindName: KindName, touched: readonly number[], regroup?: Regroup): Promise<void> {
    const model = touched.length > 0 && (await currentModel(this.client, kindName));
    if (!model) return;
    const resolving = { db: this.client, kind: KINDS[kindName], thresholds: thresholdsOf(this.settings), threads: 1 };
    const none = concatMentions([]);
    const outcome = await resolveChanges(resolving, model, { added: none, retired: none, touched, regroup });
    await this.write(resolving.kind, false, [await identify(this.client, outcome)]);
  }

  /** Hides the rest of a hidden person's rows, then takes hidden addresses out of golden records; and the reverse. */
  async finish(): Promise<void> {
    for (const kind of KIND_NAMES) {
      const toFollow = this.turned.filter(
        (turn) => hiddenWith(kind).includes(turn.kind) && !turn.followedBy.includes(kind),
      );
      await this.republish(
        kind,
        toFollow.flatMap((turn) => turn.records),
      );
    }
    const addresses = this.turned.flatMap((turn) => (turn.kind === 'address' ? turn.records : []));
    if (addresses.length === 0) return;
    const { rows } = await this.client.query<{ kind: KindName; records: number[] }>(
      `select kind, json_agg(record_id) as records from assignment
       where record_id = any($1::int[]) and to_version is null and served and kind <> 'address' group by kind`,
      [sqlNumbers(addresses)],
    );
    for (const kind of KIND_NAMES) await this.republish(kind, rows.find((row) => row.kind === kind)?.records ?? []);
  }
}
