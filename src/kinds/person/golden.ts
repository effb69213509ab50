import type { Mentions } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import { isRealDate } from '../../normalize/date.js';
import { spaced } from '../../normalize/name/person-name.js';
import { nameNorm } from '../../normalize/text.js';
import { deriveAddress, GOLDEN_ADDRESS } from '../golden-address.js';
import type { GoldenField, MartRow } from '../kind.js';
import { NAME_COLUMNS } from '../party-list.js';

const single = (name: string): GoldenField => ({ name, columns: [name] });

const ACCENTED = /[^ -~]/;
/** Given names from this length are seldom short for another, and a longer one is as likely to be a typo. */
const FULL_GIVEN_LENGTH = 6;

/** Robert before Bob, and José before Jose. A family name's length is left out, so that the latest one is shown. */
function nameDetail({ table }: Mentions, row: number): number {
  const given = valueAt(table, 'given_name', row);
  const hasAccents = ACCENTED.test(given) || ACCENTED.test(valueAt(table, 'family_name', row));
  return 2 * Math.min(given.length, FULL_GIVEN_LENGTH) + Number(hasAccents);
}

export const PERSON_FIELDS: readonly GoldenField[] = [
  {
    name: 'name',
    columns: NAME_COLUMNS,
    presentWhen: ['given_name', 'family_name'],
    isValid: ({ table }, row) =>
      valueAt(table, 'given_name', row).length > 1 && valueAt(table, 'family_name', row).length > 1,
    detail: nameDetail,
  },
  GOLDEN_ADDRESS,
  { ...single('birth_date'), isValid: ({ table }, row) => isRealDate(valueAt(table, 'birth_date', row)) },
  ...['birth_year', 'gender', 'email', 'phone', 'employer', 'occupation', 'voter_id', 'wikidata_id'].map(single),
];

const fullName = (given: string, middle: string, family: string, suffix: string): string =>
  spaced(spaced(given, middle), spaced(family, suffix));

export function personNames({ table }: Mentions, row: number): string[] {
  const family = valueAt(table, 'family_name', row);
  const suffix = valueAt(table, 'suffix', row);
  const nickname = valueAt(table, 'nickname', row);
  const name = fullName(valueAt(table, 'given_name', row), valueAt(table, 'middle_name', row), family, suffix);
  if (!name) return [];
  return nickname ? [name, fullName(nickname, '', nickname.endsWith(` ${family}`) ? '' : family, suffix)] : [name];
}

export function derivePerson(golden: MartRow): void {
  const { given_name, middle_name, family_name, suffix, birth_date } = golden as Record<string, string | null>;
  const name = fullName(given_name ?? '', middle_name ?? '', family_name ?? '', suffix ?? '');
  golden.full_name = name;
  golden.name_norm = nameNorm(name);
  if (birth_date && !isRealDate(birth_date)) golden.birth_date = null;
  deriveAddress(golden);
}
