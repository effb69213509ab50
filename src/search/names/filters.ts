import { z } from 'zod';
import { TIER_FLOORS } from '../../golden/trust.js';
import { stateCode } from '../../normalize/address/states.js';
import { canonicalCity, splitZip } from '../../normalize/address/zips.js';
import { facetToken } from '../../pipeline/publish/names/keys.js';

export const MAX_QUERY_LENGTH = 500;
/** What is less trusted than this is hidden unless it is asked for. */
export const DEFAULT_MIN_TRUST = TIER_FLOORS.ai_extracted;

const text = z.string().trim().max(100);

export const filterSchema = z.object({
  state: text
    .overwrite((state) => stateCode(state) || state)
    .optional()
    .describe('A code or a name. Like `city` and `zip`, it can be that of any of the records.'),
  city: text.overwrite((city) => canonicalCity(city) || city).optional(),
  zip: text.overwrite((zip) => splitZip(zip)?.zip.padStart(5, '0') ?? zip).optional(),
  source: text.optional().describe('Only entities with a record from this source.'),
  min_trust: z
    .preprocess((value) => (value === '' ? undefined : value), z.coerce.number().min(0).max(1).optional())
    .optional()
    .describe(`The least \`confidence\`; by default ${DEFAULT_MIN_TRUST}.`),
});
export type NameFilters = z.infer<typeof filterSchema>;

const FACETS = ['state', 'city', 'zip', 'source'] as const;

/** In hundredths. */
export const leastTrust = ({ min_trust = DEFAULT_MIN_TRUST }: NameFilters): number => Math.round(100 * min_trust);

/** LIKE patterns, all of which an entity's `facets` must match. */
export const facetPatterns = (filters: NameFilters): string[] =>
  FACETS.flatMap((facet) => {
    const value = filters[facet];
    return value ? [`%|${facetToken(facet, value).replace(/[\\%_]/g, '\\$&')}%`] : [];
  });
