import { buildColumn, buildTable, Dictionary } from '../linkage/table.js';
import type { Party } from '../normalize/name/parse.js';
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

const WIDTH = NAME_COLUMNS.length;

/** Collects parties row by row, straight into coded columns, so that no parsed name has to be kept. */
export class PartyList {
  readonly title = new Dictionary();
  readonly given = new Dictionary();
  readonly middle = new Dictionary();
  readonly family = new Dictionary();
  readonly suffix = new Dictionary();
  readonly nickname = new Dictionary();
  /** For each person, the codes of `NAME_COLUMNS` and then the row. */
  private cells: Uint32Array;
  private personCount = 0;
  private readonly organizationRows: number[] = [];
  private readonly organizationNames: string[] = [];
  private readonly notNames: number[] = [];

  constructor(expectedPersons: number) {
    this.cells = new Uint32Array((expectedPersons + 1) * (WIDTH + 1));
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
      const { given_name, middle_name, family_name, suffix } = party;
      const at = this.addCoded(
        row,
        this.given.code(given_name),
        this.middle.code(middle_name),
        this.family.code(family_name),
        this.suffix.code(suffix),
      );
      this.cells[at] = this.title.code(party.title);
      this.cells[at + 5] = this.nickname.code(party.nickname);
    }
    return parties.length === 1 && parties[0].entity_type === 'person' ? this.personCount - 1 : -1;
  }

  /** Adds a person by codes in this list's dictionaries, and returns where the person's cells start. */
  addCoded(row: number, given: number, middle: number, family: number, suffix: number): number {
    const at = this.personCount++ * (WIDTH + 1);
    if (at === this.cells.length) {
      const grown = new Uint32Array(2 * at);
      grown.set(this.cells);
      this.cells = grown;
    }
    this.cells[at + 1] = given;
    this.cells[at + 2] = middle;
    this.cells[at + 3] = family;
    this.cells[at + 4] = suffix;
    this.cells[at + WIDTH] = row;
    return at;
  }

  /** Gives a row the name of a person who was added before. */
  repeat(row: number, person: number): void {
    const from = person * (WIDTH + 1);
    const at = this.addCoded(row, 0, 0, 0, 0);
    for (let cell = 0; cell < WIDTH; cell++) this.cells[at + cell] = this.cells[from + cell];
  }

  build(): Parties {
    const dictionaries = [this.title, this.given, this.middle, this.family, this.suffix, this.nickname];
    const columns = NAME_COLUMNS.map(
      (name, cell) => [name, { codes: this.column(cell), values: dictionaries[cell].values }] as const,
    );
    const names = this.organizationNames;
    return {
      persons: { table: buildTable(this.personCount, Object.fromEntries(columns)), rows: this.column(WIDTH) },
      organizations: {
        table: buildTable(names.length, { name: buildColumn(names.length, (at) => names[at]) }),
        rows: Uint32Array.from(this.organizationRows),
      },
      notNames: Uint32Array.from(this.notNames),
    };
  }

  private column(cell: number): Uint32Array {
    const codes = new Uint32Array(this.personCount);
    for (let person = 0; person < codes.length; person++) codes[person] = this.cells[person * (WIDTH + 1) + cell];
    return codes;
  }
}
