import { answer, api, type Schemas } from '../api.js';
import type { Trusted } from '../components/badges.js';
import { joined } from '../format.js';
import type { Page } from '../hooks.js';
import { routeOf, type Kind } from '../kinds.js';

export interface Hit extends Trusted {
  id: string;
  kind: Kind;
  name: string;
  detail: string;
  sources: string[];
  point?: [lon: number, lat: number];
}

export type Filters = Partial<Record<'q' | 'kind' | 'state' | 'city' | 'zip' | 'source' | 'min_trust', string>>;

type NameHit = Schemas[`${'Person' | 'Organization' | 'Jurisdiction' | 'Bill' | 'Meeting'}Hit`];

const LIMIT = 20;
const ADDRESSES_AMONG_NAMES = 5;

function ofName(hit: NameHit): Hit {
  const place = joined(['city' in hit && hit.city, hit.state], ', ');
  const alias = hit.matched_name !== hit.full_name && `also “${hit.matched_name}”`;
  return { ...hit, name: hit.full_name, detail: joined([alias, 'type' in hit && hit.type, place]) };
}

const ofAddress = (hit: Schemas['AddressHit']): Hit => ({
  ...hit,
  kind: 'address',
  name: hit.full_address,
  detail: joined([hit.county, hit.approximate && 'approximate position']),
  point: hit.lon === null || hit.lat === null ? undefined : [hit.lon, hit.lat],
});

export async function findHits(
  { kind, ...filters }: Filters,
  cursor: string | undefined,
  signal: AbortSignal,
): Promise<Page<Hit>> {
  const min_trust = filters.min_trust ? Number(filters.min_trust) : undefined;
  const query = { ...filters, q: filters.q ?? '', min_trust, limit: LIMIT };
  const addresses = async (limit: number) => {
    const q = joined([filters.q, filters.city, filters.state, filters.zip], ' ');
    const page = await answer(
      api.GET('/v1/addresses/search', { params: { query: { q, min_trust, limit, cursor } }, signal }),
    );
    const data = page.data.filter((hit) => !filters.source || hit.sources.includes(filters.source));
    return { ...page, data: data.map(ofAddress) };
  };
  if (kind === 'address') return addresses(LIMIT);
  if (kind) {
    const page = await answer(
      api.GET(routeOf(kind as Kind, '/search'), { params: { query: { ...query, cursor } }, signal }),
    );
    return { ...page, data: page.data.map(ofName) };
  }

  const [names, places] = await Promise.all([
    answer(api.GET('/v1/search', { params: { query }, signal })),
    addresses(ADDRESSES_AMONG_NAMES),
  ]);
  const lists = [names.data.map(ofName), places.data];
  // What begins with a number is most likely an address.
  return { data: (/^\s*\d/.test(query.q) ? lists.reverse() : lists).flat(), next_cursor: null };
}
