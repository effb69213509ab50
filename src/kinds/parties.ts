import { columnOf, valueAt, type Column, type Dictionary, type Table } from '../linkage/table.js';
import { isOrganizationName, NameParser, type Party } from '../normalize/name/parse.js';
import { PartsParser, type NameParts } from '../normalize/name/parts.js';
import { blankName, type PersonName } from '../normalize/name/person-name.js';
import { isNoIdentifier } from '../normalize/placeholders.js';
import type { SourceProfile } from './kind.js';
import { PartyList, type Parties } from './party-list.js';
import { PlainNames } from './plain-names.js';

export type { Parties };

const PERSON_TYPE = /^(ind|can|i|p|person|individual|candidate|human)$/i;
const ORGANIZATION_TYPE =
  /^(org|pac|com|ccm|pty|o|organi[sz]ation|company|business|corporation|committee|party|nonprofit)$/i;
/** With one of these, a row that has no name still describes somebody. */
const IDENTIFYING_FIELDS = ['voter_id', 'email', 'phone', 'birth_date', 'wikidata_id'];

/** Reads the name of each row, and sends it to the people, to the organizations, or to neither. */
export function conformParties(fields: Table, source: SourceProfile): Parties {
  const list = new PartyList(source.kind === 'person' ? fields.size : 0);
  const { name, full_name, organization, first_name, last_name } = fields.columns;
  const isContact = source.kind === 'organization' && (name ?? organization) !== undefined;
  const organizations = source.kind === 'organization' ? (name ?? organization ?? full_name) : undefined;
  const whole = source.kind === 'person' || source.kind === 'meeting' ? (full_name ?? name) : full_name;
  const namesPeople = source.kind === 'person' || ((whole ?? first_name ?? last_name) && (isContact || !organizations));
  const reader = namesPeople ? new RowReader(fields, whole ?? columnOf(fields, 'full_name'), source, list) : undefined;
  for (let row = 0; (organizations ?? reader) && row < fields.size; row++) {
    if (organizations?.codes[row]) list.add(row, asOrganization(organizations.values[organizations.codes[row]]));
    reader?.read(row);
  }
  return list.build();
}

const asOrganization = (name: string): Party[] =>
  isOrganizationName(name) ? [{ entity_type: 'organization', name }] : [];

/** Reads names that may be people's, whole or in parts. */
class RowReader {
  private readonly parser: NameParser;
  private readonly plainNames: PlainNames;
  private readonly partsParser = new PartsParser();
  private readonly type: Column;
  private readonly types: (Party['entity_type'] | undefined)[];
  private readonly parts: Record<keyof NameParts, PartColumn>;
  /** For each distinct whole name, the person that it was read as, or -1. */
  private readonly seen: Int32Array;

  constructor(
    private readonly fields: Table,
    private readonly whole: Column,
    private readonly source: SourceProfile,
    private readonly list: PartyList,
  ) {
    this.parser = new NameParser(source.nameOrder);
    this.plainNames = new PlainNames(whole.values, list, source.nameOrder);
    this.seen = new Int32Array(this.whole.values.length).fill(-1);
    this.type = columnOf(fields, 'entity_type');
    this.types = this.type.values.map((text) => {
      if (PERSON_TYPE.test(text)) return 'person';
      return ORGANIZATION_TYPE.test(text) && source.kind !== 'organization' ? 'organization' : undefined;
    });
    const part = (name: keyof NameParts, field: string, dictionary: Dictionary) =>
      new PartColumn(columnOf(fields, field), dictionary, (text) => this.partsParser.plain(name, text));
    this.parts = {
      first: part('first', 'first_name', list.given),
      middle: part('middle', 'middle_name', list.middle),
      last: part('last', 'last_name', list.family),
      suffix: part('suffix', 'suffix', list.suffix),
    };
  }

  read(row: number): void {
    const { list, whole, parts } = this;
    const type = this.types[this.type.codes[row]];
    const code = whole.codes[row];
    if (type === 'organization') {
      const name = whole.values[code] || `${parts.first.text(row)} ${parts.last.text(row)}`.trim();
      if (name) list.add(row, asOrganization(name));
    } else if (parts.first.has(row) || parts.last.has(row)) {
      if (code !== 0 || !this.addPlainParts(row)) list.add(row, this.readParts(row, type === 'person'));
    } else if (code === 0) {
      if (this.isIdentified(row)) list.add(row, [blankName()]);
    } else if (parts.middle.has(row) || parts.suffix.has(row)) {
      list.add(row, this.readParts(row, type === 'person'));
    } else if (this.seen[code] >= 0) {
      list.repeat(row, this.seen[code]);
    } else {
      this.seen[code] = this.plainNames.add(row, code);
      if (this.seen[code] >= 0) return;
      const person = list.add(row, this.parser.parse(whole.values[code], type === 'person'));
      // Another row with this text may not be known to be a person.
      if (type === undefined) this.seen[code] = person;
    }
  }

  private addPlainParts(row: number): boolean {
    const { first, middle, last, suffix } = this.parts;
    if (!first.isPlain(row) || !middle.isPlain(row) || !last.isPlain(row) || !suffix.isPlain(row)) return false;
    if (first.shown(row) === '' && last.shown(row) === '') return false;
    this.list.addCoded(row, first.code(row), middle.code(row), last.code(row), suffix.code(row));
    return true;
  }

  /** Parts say which word is which, so they lead; a whole name beside them adds what they leave out. */
  private readParts(row: number, isPerson: boolean): Party[] {
    const { first, middle, last, suffix } = this.parts;
    const texts = { first: first.text(row), middle: middle.text(row), last: last.text(row), suffix: suffix.text(row) };
    const parted = this.partsParser.parse(texts, isPerson);
    const whole = this.parser.parse(
      this.whole.values[this.whole.codes[row]],
      isPerson || (first.has(row) && last.has(row)),
    );
    const [own] = parted;
    if (own?.entity_type !== 'person') return parted.length > 0 ? parted : whole;
    if (whole[0]?.entity_type === 'person')
      return [completed(own, whole[0]), ...(parted.length > 1 ? parted : whole).slice(1)];
    if (whole.length > 0 && !(own.given_name && own.family_name)) return whole;
    return own.given_name || own.family_name || this.isIdentified(row) ? parted : [];
  }

  private isIdentified(row: number): boolean {
    const isGiven = (field: string) => !isNoIdentifier(valueAt(this.fields, field, row));
    return this.source.kind === 'person' && IDENTIFYING_FIELDS.some(isGiven);
  }
}

function completed(parted: PersonName, whole: PersonName): PersonName {
  const name = { ...parted };
  for (const part of ['title', 'given_name', 'family_name', 'suffix', 'nickname'] as const) name[part] ||= whole[part];
  if (whole.given_name === name.given_name && whole.family_name === name.family_name)
    name.middle_name ||= whole.middle_name;
  // `Bob Doe` beside Robert and Doe.
  else if (whole.family_name === name.family_name && whole.given_name.length > 1) name.nickname ||= whole.given_name;
  return name;
}

/** A column of one part of a name, in which each distinct value is looked at once. */
class PartColumn {
  private readonly plain: (string | undefined)[];
  private readonly recoded: Uint32Array;

  constructor(
    private readonly column: Column,
    private readonly dictionary: Dictionary,
    plainOf: (text: string) => string | undefined,
  ) {
    this.plain = column.values.map(plainOf);
    this.recoded = new Uint32Array(column.values.length);
  }

  has(row: number): boolean {
    return this.column.codes[row] !== 0;
  }

  text(row: number): string {
    return this.column.values[this.column.codes[row]];
  }

  isPlain(row: number): boolean {
    return this.plain[this.column.codes[row]] !== undefined;
  }

  shown(row: number): string {
    return this.plain[this.column.codes[row]] ?? '';
  }

  code(row: number): number {
    return (this.recoded[this.column.codes[row]] ||= this.dictionary.code(this.shown(row)));
  }
}
