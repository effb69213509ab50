import { MARTS } from '../../db/marts.js';
import type { Client } from '../../db/pool.js';
import type { Kind, MartRow } from '../../kinds/kind.js';
import type { Mentions } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import type { MartIndex } from './mart-index.js';
import { fileNames } from './names/filing.js';
import { KeyRows, UNRANKED } from './names/key-rows.js';
import {
  facetToken,
  firstKeyOf,
  NAME_SEPARATOR,
  nameKeyTable,
  rankOf,
  standingOf,
  tieOf,
  type Facet,
} from './names/keys.js';
import type { NamedKind } from './names/words.js';

const RETRACTED_AT_ONCE = 20_000;
/** The rows of an entity with more names than this carry only the names that have their word. */
const FEW_NAMES = 6;
const PLACE_FACETS = [
  ['state', 'state'],
  ['city', 'city'],
  ['zip', 'zip5'],
] as const;

const COUNT_WORDS = `
  insert into name_word (kind, word, entities, version)
  select $1, word, entities, $4 from unnest($2::text[], $3::int[]) as change (word, entities) order by word collate "C"
  on conflict (kind, word) do update set entities = name_word.entities + excluded.entities, version = excluded.version`;

/** Keeps a kind's name keys and vocabulary in step with its mart. */
export const nameIndex = (kind: Kind): MartIndex => new NameIndex(kind.name as NamedKind, kind.nameColumn);

class NameIndex implements MartIndex {
  readonly tables: string[];
  private readonly rows = new KeyRows();
  private readonly wordNumbers = new Map<string, number>();
  /** By word number: how many more entities have the word after this publish. */
  private readonly gains: number[] = [];
  private readonly tokens: Record<Facet, Map<string, string>> = {
    state: new Map(),
    city: new Map(),
    zip: new Map(),
    source: new Map(),
  };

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
      const { rows } = await client.query<{ name: string | null; other_names: string[] }>(
        `select ${this.nameColumn} as name, to_json(other_names) as other_names from ${mart.name} where ${mart.idColumn} = any($1)`,
        [batch],
      );
      const keys = new Set<number>();
      for (const { name, other_names } of rows) {
        for (const { word, spellings } of fileNames(this.kind, name ?? '', other_names).filings) {
          this.gains[this.numberOf(word)]--;
          for (const spelling of spellings) keys.add(firstKeyOf(word) + spelling);
        }
      }
      if (keys.size === 0) continue;
      await client.query(`delete from ${this.tables[0]} where pair_key = any($1) and entity_id = any($2)`, [
        [...keys],
        batch,
      ]);
    }
  }

  add(row: MartRow, mentions: Mentions, members: Uint32Array): void {
    const id = row[MARTS[this.kind].idColumn] as string;
    const confidence = row.confidence as number;
    const { names, filings } = fileNames(
      this.kind,
      (row[this.nameColumn] ?? '') as string,
      row.other_names as string[],
    );
    const standing = standingOf(row.source_count as number, confidence, row.record_count as number);
    const facets = this.facetsOf(row, mentions, members);
    const trust = Math.round(100 * confidence);
    const entryOf = (some: string[]) =>
      this.rows.addEntry({ standing, trust, id, names: ` ${some.join(NAME_SEPARATOR)} `, facets });
    const shared = names.length <= FEW_NAMES ? entryOf(names) : undefined;
    const tie = tieOf(id);
    for (const { word, misfit, spellings } of filings) {
      const number = this.numberOf(word);
      const entry = shared ?? entryOf(names.filter((name) => name.includes(word)));
      this.gains[number]++;
      for (let at = 0; at < spellings.length; at++) {
        this.rows.addRow(number, spellings[at], at === 0 ? rankOf(misfit, standing, tie) : UNRANKED, entry);
      }
    }
  }

  async write(client: Client, version: number): Promise<void> {
    const words = [...this.wordNumbers.keys()];
    await this.rows.copyTo(client, this.tables[0], words.map(firstKeyOf));
    const changed = words.filter((_, number) => this.gains[number] !== 0);
    if (changed.length === 0) return;
    await client.query(COUNT_WORDS, [this.kind, changed, this.gains.filter((gain) => gain !== 0), version]);
  }

  private numberOf(word: string): number {
    let number = this.wordNumbers.get(word);
    if (number === undefined) this.wordNumbers.set(word, (number = this.gains.push(0) - 1));
    return number;
  }

  private facetsOf(row: MartRow, mentions: Mentions, members: Uint32Array): string {
    const found = ['|'];
    const note = (facet: Facet, value: string) => {
      let token = this.tokens[facet].get(value);
      if (!token) this.tokens[facet].set(value, (token = facetToken(facet, value)));
      if (!found.includes(token)) found.push(token);
    };
    for (const [facet, column] of PLACE_FACETS) {
      const golden = row[column] as string | null | undefined;
      if (golden) note(facet, golden);
      for (const member of members) {
        const value = valueAt(mentions.table, column, member);
        if (value && value !== golden) note(facet, value);
      }
    }
    for (const source of row.sources as string[]) note('source', source);
    return found.join('');
  }
}
