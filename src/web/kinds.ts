import type { Schemas } from './api.js';

export type Kind = Schemas['Decision']['kind'];

export const KINDS: Record<Kind, { plural: string; one: string; many: string; idPrefix: string }> = {
  person: { plural: 'persons', one: 'Person', many: 'People', idPrefix: '' },
  organization: { plural: 'organizations', one: 'Organization', many: 'Organizations', idPrefix: 'G' },
  address: { plural: 'addresses', one: 'Address', many: 'Addresses', idPrefix: 'A' },
  jurisdiction: { plural: 'jurisdictions', one: 'Jurisdiction', many: 'Jurisdictions', idPrefix: 'J' },
  bill: { plural: 'bills', one: 'Bill', many: 'Bills', idPrefix: 'B' },
  meeting: { plural: 'meetings', one: 'Meeting', many: 'Meetings', idPrefix: 'M' },
};
export const KIND_NAMES = Object.keys(KINDS) as Kind[];

const PERSON_ID_LENGTH = 6;

export function kindOfId(id: string): Kind {
  const prefix = id.slice(0, -PERSON_ID_LENGTH).toUpperCase();
  return KIND_NAMES.find((kind) => KINDS[kind].idPrefix === prefix) ?? 'person';
}

/** A route that every kind has in the same shape, typed as the persons' one. */
export const routeOf = <Rest extends string>(kind: Kind, rest: Rest) =>
  `/v1/${KINDS[kind].plural}${rest}` as `/v1/persons${Rest}`;
