import type { Mentions } from '../../linkage/mentions.js';
import { valueAt } from '../../linkage/table.js';
import type { Cell, Kind } from '../kind.js';
import { conformPersons } from './conform.js';
import { derivePerson, PERSON_FIELDS, personNames } from './golden.js';
import { personResolver } from './linkage/resolver.js';
import { isOtherPerson } from './stranger.js';

/** What `mdm_bridge_person_organization` is made of. */
function affiliationFacts({ table }: Mentions, row: number): Record<string, Cell> | undefined {
  const employer = valueAt(table, 'employer_key', row);
  const title = valueAt(table, 'position', row) || (employer && valueAt(table, 'occupation', row));
  const year = valueAt(table, 'year', row);
  if (!employer && !title && !year) return undefined;
  return { ...(employer && { employer }), ...(title && { title }), ...(year && { year: Number(year) }) };
}

export const person: Kind = {
  name: 'person',
  plural: 'persons',
  conform: conformPersons,
  resolver: personResolver,
  keyColumns: ['given_name', 'family_name', 'birth_year', 'email', 'phone', 'voter_id', 'street_name', 'city', 'zip5'],
  goldenFields: PERSON_FIELDS,
  nameColumn: 'full_name',
  namesOf: personNames,
  derive: derivePerson,
  foundingKey: ({ table }, row) => valueAt(table, 'voter_id', row),
  isStranger: isOtherPerson,
  factsOf: affiliationFacts,
};
