import { buildColumn, buildTable, Dictionary } from '../linkage/table.js';
import type { Party } from '../normalize/name/parse.js';
import { withRoom } from '../normalize/room.js';
import type { Conformed } from './kind.js';

export const NAME_COLUMNS = ['title', 'given_name', 'middle_name', 'family_name', 'suffix', 'nickname'] as const;

/** Who the rows of a batch name, each sent to its own pool. */
export interface Parties {
  /** `NAME_COLUMNS`, spelled for display. */
  persons: Conformed;
  /** Column `name`. */
  organizations: Conformed;
  /** Rows whose name is no name. */
  notNames: Uint32Array;
}

/** Collects parties row by row, straight into coded columns, so that no parsed name has to be kept. */
export class PartyList {
  readonly title = new Dictionary();
  readonly given = new Dictionary();
  readonly middle = new Dictionary();
  readonly family = new Dictionary();
  readonly suffix = new Dictionary();
  readonly nickname = new Dictionary();
  /** In the order of `NAME_COLUMNS`. */
  private codes: Uint32Array[];
  private rows: Uint32Array;
  private personCount = 0;
  private readonly organizationRows: number[] = [];
  private readonly organizationNames: string[] = [];
  private readonly notNames: number[] = [];

  constructor(expectedPersons: number) {
    this.rows = new Uint32Array(expectedPersons + 1);
    this.codes = NAME_COLUMNS.map(() => new Uint32Array(expectedPersons + 1));
  }

  /** Adds everybody that a row names. Returns the person's number where it names just one person, and else -1. */
  add(row: number, parties: readonly Party[]): number {
    if (parties.length === 0) this.notNames.push(row);
    for (const party of parties) {
      if (party.entity_type === 'organization') {
        this.organizationRows.push(row);
        this.organizationNames.push(party.name);
        continue;
      }
      this.addCoded(
        row,
        this.given.code(party.given_name),
        this.middle.code(party.middle_name),
        this.family.code(party.family_name),
        this.suffix.code(party.suffix),
        this.title.code(party.title),
        this.nickname.code(party.nickname),
      );
    }
    return parties.length === 1 && parties[0].entity_type === 'person' ? this.personCount - 1 : -1;
  }

  /** Adds a person by codes in this list's dictionaries, and returns the person's number. */
  addCoded(
    row: number,
    given: number,
    middle: number,
    family: number,
    suffix: number,
    title = 0,
    nickname = 0,
  ): number {
    const person = this.personCount++;
    if (person === this.rows.length) {
      this.rows = withRoom(this.rows, person + 1);
      this.codes = this.codes.map((codes) => withRoom(codes, person + 1));
    }
    const { codes } = this;
    this.rows[person] = row;
    codes[1][person] = given;
    codes[2][person] = middle;
    codes[3][person] = family;
    // Pages of memory that are never written cost nothing, and most people have none of these.
    if (title !== 0) codes[0][person] = title;
    if (suffix !== 0) codes[4][person] = suffix;
    if (nickname !== 0) codes[5][person] = nickname;
    return person;
  }

  /** Gives a row the name of a person who was added before. */
  repeat(row: number, person: number): void {
    const { codes } = this;
    this.addCoded(
      row,
      codes[1][person],
      codes[2][person],
      codes[3][person],
      codes[4][person],
      codes[0][person],
      codes[5][person],
    );
  }

  build(): Parties {
    const size = this.personCount;
    const dictionaries = [this.title, this.given, this.middle, this.family, this.suffix, this.nickname];
    const columns = NAME_COLUMNS.map(
      (name, at) => [name, { codes: this.codes[at].subarray(0, size), values: dictionaries[at].values }] as const,
    );
    const names = this.organizationNames;
    return {
      persons: { table: buildTable(size, Object.fromEntries(columns)), rows: this.rows.subarray(0, size) },
      organizations: {
        table: buildTable(names.length, { name: buildColumn(names.length, (at) => names[at]) }),
        rows: Uint32Array.from(this.organizationRows),
      },
      notNames: Uint32Array.from(this.notNames),
    };
  }
}
