import { MARTS } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import type { Kind, MartRow } from '../../kinds/kind.js';
import type { Mentions } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import { Dictionary } from '../../normalize/dictionary.js';
import type { MartIndex } from './mart-index.js';
import { fileNames } from './names/filing.js';
import { KeyRows, UNRANKED } from './names/key-rows.js';
import {
  facetToken,
  firstKeyOf,
  initialBit,
  startBit,
  NAME_SEPARATOR,
  nameKeyTable,
  rankOf,
  standingOf,
  tieOf,
} from './names/keys.js';
import type { NamedKind } from './names/words.js';

const RETRACTED_AT_ONCE = 20_000;
/** The rows of an entity with more names than this carry only the names that have their word. */
const FEW_NAMES = 6;
const [GAIN, INITIALS, STARTS, TALLIES] = [0, 1, 2, 3];
const PLACE_FACETS = [
  ['state', 'state'],
  ['city', 'city'],
  ['zip', 'zip5'],
] as const;

const UPDATE_WORDS = `
  insert into name_word as old (kind, version, word, entities, initials, starts)
  select $1, $2, * from unnest($3::text[], $4::int[], $5::int[], $6::int[]) as change (word) order by word collate "C"
  on conflict (kind, word) do update
    set entities = old.entities + excluded.entities, version = excluded.version,
      initials = old.initials | excluded.initials, starts = old.starts | excluded.starts
    where excluded.entities <> 0 or excluded.initials & ~old.initials <> 0 or excluded.starts & ~old.starts <> 0`;

/** Keeps a kind's name keys and vocabulary in step with its mart. */
export const nameIndex = (kind: Kind): MartIndex => new NameIndex(kind.name as NamedKind, kind.nameColumn);

class NameIndex implements MartIndex {
  readonly tables: string[];
  private readonly rows = new KeyRows();
  private readonly words = new Dictionary();
  /** For each word: how many more entities have it after this publish, and its new `initials` and `starts`. */
  private readonly tallies = [0, 0, 0];

  constructor(
    private readonly kind: NamedKind,
    private readonly nameColumn: string,
  ) {
    this.tables = [nameKeyTable(kind)];
  }

  async retract(client: Client, ids: readonly string[]): Promise<void> {
    const mart = MARTS[this.kind];
    for (let start = 0; start < ids.length; start += RETRACTED_AT_ONCE) {
      const batch = ids.slice(start, start + RETRACTED_AT_ONCE);
      const { rows } = await client.query<MartRow>(
        `select ${mart.idColumn}, ${this.nameColumn}, to_json(other_names) as other_names, source_count, confidence, record_count
         from ${mart.name} where ${mart.idColumn} = any($1)`,
        [batch],
      );
      // A common word has many rows under one pair key, and few under one rank key.
      const [rankKeys, pairKeys] = [new Set<number>(), new Set<number>()];
      for (const row of rows) {
        const { filings, standing, tie } = this.filed(row);
        for (const { word, misfit, spellings } of filings) {
          this.count(word, -1);
          rankKeys.add(firstKeyOf(word) + rankOf(misfit, standing, tie));
          for (const spelling of spellings.slice(1)) pairKeys.add(firstKeyOf(word) + spelling);
        }
      }
      if (rankKeys.size === 0) continue;
      await client.query(
        `delete from ${this.tables[0]} where (rank_key = any($1) or pair_key = any($2)) and entity_id = any($3)`,
        [[...rankKeys], [...pairKeys], batch],
      );
    }
  }

  /** It follows from a mart row alone, so it is the same when an entity is added and when it is retracted. */
  private filed(row: MartRow) {
    const id = row[MARTS[this.kind].idColumn] as string;
    const { names, filings } = fileNames(
      this.kind,
      (row[this.nameColumn] ?? '') as string,
      row.other_names as string[],
    );
    const standing = standingOf(row.source_count as number, row.confidence as number, row.record_count as number);
    return { id, names, filings, standing, tie: tieOf(id) };
  }

  add(row: MartRow, mentions: Mentions, members: Uint32Array): void {
    const { id, names, filings, standing, tie } = this.filed(row);
    const facets = facetsOf(row, mentions, members);
    const trust = Math.round(100 * (row.confidence as number));
    const entryOf = (some: string[]) =>
      this.rows.addEntry({ standing, trust, id, names: ` ${some.join(NAME_SEPARATOR)} `, facets });
    const shared = names.length <= FEW_NAMES ? entryOf(names) : undefined;
    for (const { word, misfit, spellings } of filings) {
      const number = this.count(word, 1);
      const entry = shared ?? entryOf(names.filter((name) => name.includes(word)));
      for (let at = 0; at < spellings.length; at++) {
        this.tallies[TALLIES * number + INITIALS] |= initialBit(spellings[at]);
        this.tallies[TALLIES * number + STARTS] |= startBit(spellings[at]);
        this.rows.addRow(number, spellings[at], at === 0 ? rankOf(misfit, standing, tie) : UNRANKED, entry);
      }
    }
  }

  async write(client: Client, version: number): Promise<void> {
    const { values: words } = this.words;
    if (words.length === 1) return;
    await this.rows.copyTo(client, this.tables[0], words.map(firstKeyOf));
    const columns = [GAIN, INITIALS, STARTS].map(
      (at) =>
        `{${words
          .slice(1)
          .map((_, word) => this.tallies[TALLIES * (word + 1) + at])
          .join()}}`,
    );
    await client.query(UPDATE_WORDS, [this.kind, version, words.slice(1), ...columns]);
  }

  /** The word's number in this publish. */
  private count(word: string, gain: number): number {
    const number = this.words.code(word);
    if (TALLIES * number === this.tallies.length) this.tallies.push(0, 0, 0);
    this.tallies[TALLIES * number + GAIN] += gain;
    return number;
  }
}

function facetsOf(row: MartRow, mentions: Mentions, members: Uint32Array): string {
  let facets = '|';
  for (const [facet, column] of PLACE_FACETS) {
    const golden = row[column] as string | null | undefined;
    if (golden) facets += facetToken(facet, golden);
    let others: Set<string> | undefined;
    for (const member of members) {
      const value = valueAt(mentions.table, column, member);
      if (value && value !== golden) (others ??= new Set()).add(value);
    }
    if (others) for (const value of others) facets += facetToken(facet, value);
  }
  for (const source of row.sources as string[]) facets += facetToken('source', source);
  return facets;
}
