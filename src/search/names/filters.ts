import { TIER_FLOORS } from '../../golden/trust.js';
import { facetToken } from '../../pipeline/publish/names/keys.js';

export interface NameFilters {
  /** A USPS code. */
  state?: string;
  city?: string;
  /** Five digits. */
  zip?: string;
  source?: string;
  min_trust?: number;
}

/** What is less trusted than this is hidden unless it is asked for. */
export const DEFAULT_MIN_TRUST = TIER_FLOORS.ai_extracted;

const FACETS = ['state', 'city', 'zip', 'source'] as const;

/** In hundredths. */
export const leastTrust = ({ min_trust = DEFAULT_MIN_TRUST }: NameFilters): number => Math.round(100 * min_trust);

/** LIKE patterns, all of which an entity's `facets` must match. */
export const facetPatterns = (filters: NameFilters): string[] =>
  FACETS.flatMap((facet) => {
    const value = filters[facet];
    return value ? [`%|${facetToken(facet, value).replace(/[\\%_]/g, '\\$&')}%`] : [];
  });
