import { z } from 'zod';
import type { Pool } from '../../db/pool.js';
import { UserError } from '../../normalize/errors.js';
import type { Box, Point } from '../../normalize/geography.js';
import { martShape, TRUST_COLUMNS } from '../entities/columns.js';
import type { SquareMirror } from '../map/address-map.js';
import { Squares } from '../map/squares.js';
import { leastTrust } from '../names/filters.js';
import { scoreOf } from '../names/scoring.js';
import { BestHits, type Position } from './best-hits.js';
import { addressQuery, BucketMirror } from './bucket-mirror.js';
import { findByPlace, type Filters } from './by-place.js';
import { findByText } from './by-text.js';
import { Streets, type StreetRow } from './streets.js';

export const DEFAULT_RADIUS_M = 50_000;

const HIT_COLUMNS = [
  ...['full_address', 'building_id', 'street_number', 'street_name', 'unit', 'po_box', 'city', 'county', 'state'],
  ...['zip5', 'lat', 'lon', 'approximate', 'place_geoid', 'city_in_gazetteer', ...TRUST_COLUMNS],
];

const HITS = addressQuery('address_hits', HIT_COLUMNS);

export const addressHitSchema = z.object({
  id: z.string(),
  score: z.number().describe('1 for an address that is just what was typed, and lower for each liberty taken.'),
  distance_m: z.number().nullable().describe('From `near`.'),
  ...martShape('address', HIT_COLUMNS),
});

export interface AddressQuery {
  q?: string;
  bbox?: Box[];
  near?: Point;
  radius_m?: number;
  min_trust?: number;
  limit: number;
  cursor?: Position;
}

/** Address search, over copies of the index's tables that the map shares. */
export class AddressSearch {
  readonly squares: SquareMirror;
  private readonly streets: BucketMirror<StreetRow, Streets>;

  constructor(pool: Pool) {
    this.squares = new BucketMirror(pool, 'address_square', () => new Squares());
    this.streets = new BucketMirror(pool, 'address_street', () => new Streets());
  }

  /** Loads what the first requests would otherwise wait for. */
  async warm(): Promise<void> {
    await this.squares.catchUp();
    await this.streets.catchUp();
  }

  async search(query: AddressQuery): Promise<{ hits: Record<string, unknown>[]; next?: Position }> {
    const { q, bbox, near, radius_m, limit, cursor } = query;
    if (!q && !bbox && !near) throw new UserError('Give at least one of q, bbox and near');
    if (radius_m !== undefined && !near) throw new UserError('radius_m needs near');
    const circle = near && { ...near, metres: radius_m ?? DEFAULT_RADIUS_M };
    const filters: Filters = { leastTrust: leastTrust(query), region: bbox, circle };
    const firstPage = (find: (best: BestHits) => void) => {
      const best = new BestHits(limit + 1, cursor);
      find(best);
      const page = best.hits.slice(0, limit);
      return { page, ids: page.map(({ id }) => id), next: best.last && page[limit - 1].position };
    };
    const [{ page, next }, addresses] = await (q
      ? this.streets.read((streets) => firstPage((best) => findByText(streets, q, filters, best)), HITS)
      : this.squares.read((squares) => firstPage((best) => findByPlace(squares, filters, best)), HITS));
    const hits = page.map(({ id, cost, metres = 0 }) => ({
      ...addresses.get(id),
      score: scoreOf(cost),
      distance_m: circle ? Math.round(10 * metres) / 10 : null,
    }));
    return { hits, next };
  }
}
