import type { z } from 'zod';
import type { KindName } from '../../kinds/fields.js';

const NAMES: Record<KindName, [id: string, name: string]> = {
  person: ['K7M2QX', 'Odell Quillfeather'],
  organization: ['G4T9WZ2', 'Larkmoor Food Bank'],
  jurisdiction: ['J8R3DP5', 'Larkmoor city'],
  bill: ['B6H2VN9', 'HB 123 An act on rural broadband'],
  address: ['A3F8KD6', '640 FENNICK AVE, MONTPELIER, VT 05602'],
  meeting: ['M5X7CK3', 'Larkmoor City Council'],
};

const BLANKS = [null, [], {}, '', 1, false];

/** An example of a hit or a detail: a name and its trust, and every other property at its emptiest. */
export function exampleOf(kind: KindName, schema: z.ZodObject): Record<string, unknown> {
  const [id, name] = NAMES[kind];
  const given: Record<string, unknown> = {
    ...{
      id,
      [`master_${kind}_id`]: id,
      name,
      full_name: name,
      full_address: name,
      matched_name: name,
      name_norm: name.toLowerCase(),
      kind,
    },
    ...{ state: 'VT', confidence: 0.8, trust_tier: 'medium', sources: ['directory'] },
  };
  const properties = Object.entries(schema.shape as Record<string, z.ZodType>);
  return Object.fromEntries(
    properties.map(([key, type]) => [key, [given[key], ...BLANKS].find((value) => type.safeParse(value).success)]),
  );
}
