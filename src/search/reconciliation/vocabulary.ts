import { z } from 'zod';
import type { Field } from '../../kinds/fields.js';

export const RECONCILED_KINDS = ['person', 'organization', 'jurisdiction'] as const;
export type ReconciledKind = (typeof RECONCILED_KINDS)[number];

export const namedSchema = z.object({ id: z.string(), name: z.string() });

/** `birth_date` is named `Birth date`. */
export const named = (id: string) => ({ id, name: id[0].toUpperCase() + id.slice(1).replaceAll('_', ' ') });

export const PLACE_PROPERTIES = ['city', 'state', 'zip'] as const;

/** The fields that a query of each type can give beside its name. */
export const PROPERTIES: Record<ReconciledKind, readonly Field[]> = {
  person: [
    ...([
      'first_name',
      'middle_name',
      'last_name',
      'suffix',
      'gender',
      'birth_date',
      'birth_year',
      'email',
      'phone',
    ] as const),
    ...(['employer', 'occupation', 'voter_id', 'wikidata_id', 'address', ...PLACE_PROPERTIES] as const),
  ],
  organization: ['ein', 'website', 'phone', 'address', ...PLACE_PROPERTIES],
  jurisdiction: ['type', 'geoid', 'fips_code', 'nces_id', 'wikidata_id', 'website', 'county', ...PLACE_PROPERTIES],
};

export const ALL_PROPERTIES = [...new Set(Object.values(PROPERTIES).flat())];
