import type { Pool } from '../src/db/pool.js';
import { latitudeAt, mercatorX, mercatorY } from '../src/normalize/geography.js';
import { hash32 } from '../src/normalize/hash.js';
import { httpClient } from './http-client.js';
import { latencyOf, type Latency } from './latency.js';

export interface AddressBenchOptions {
  /** A running server with no rate limit, and a key for it. */
  origin: string;
  key: string;
  /** Its database. */
  pool: Pool;
  /** Requests measured for each style or zoom, after as many others to warm up. */
  requests?: number;
}

interface Sample {
  id: string;
  full_address: string;
  line: string;
  city: string;
  state: string;
  lon: number;
  lat: number;
}

/** Different addresses for each `salt`, so that no request is one that was sent before. */
async function sampleAddresses(pool: Pool, count: number, salt: string): Promise<Sample[]> {
  const { rows } = await pool.query<Sample>(
    `select master_address_id as id, full_address, concat_ws(' ', street_number, street_name, unit_label) as line,
       city, state, lon, lat
     from mdm_address where building_id is not null and city is not null and lat is not null
     order by hashtext(master_address_id || $2) limit $1`,
    [count, salt],
  );
  return rows;
}

/** Swaps two letters inside the longest word. */
function misspelt(text: string): string {
  const word = (text.match(/[A-Z]{5,}/g) ?? ['']).reduce((a, b) => (b.length > a.length ? b : a));
  const at = 1 + (hash32(text) % Math.max(1, word.length - 2));
  return word ? text.replace(word, word.slice(0, at) + word[at + 1] + word[at] + word.slice(at + 2)) : text;
}

/** What a map of 1280 by 800 pixels shows around a point. */
function viewport({ lon, lat }: Pick<Sample, 'lon' | 'lat'>, zoom: number): string {
  const [across, down] = [640, 400].map((pixels) => pixels / 512 / 2 ** zoom);
  const [x, y] = [mercatorX(lon), mercatorY(lat)];
  return [360 * (x - across) - 180, latitudeAt(y + down), 360 * (x + across) - 180, latitudeAt(y - down)].join();
}

const STYLES: Record<string, (address: Sample) => Record<string, string>> = {
  whole: ({ full_address }) => ({ q: full_address }),
  street_only: ({ line }) => ({ q: line }),
  street_misspelt: ({ line, city }) => ({ q: `${misspelt(line)} ${city}` }),
  city_misspelt: ({ line, city, state }) => ({ q: `${line}, ${misspelt(city)} ${state}` }),
  // Each of these is one keystroke of typing an address, so the address is not always among the first ten yet.
  typeahead: ({ id, full_address }) => ({ q: full_address.slice(0, 2 + (hash32(id) % 24)) }),
  text_in_box: (address) => ({ q: address.line, bbox: viewport(address, 9) }),
  box: (address) => ({ bbox: viewport(address, 16) }),
  near: ({ lon, lat }) => ({ near: `${lon},${lat}`, radius_m: '5000' }),
};

/** By style of query: its latency, and the share of searches with the address sought in the top ten. */
export async function benchAddressSearch({ origin, key, pool, requests = 400 }: AddressBenchOptions) {
  const client = httpClient(origin, key);
  const figures: Record<string, Latency & { found: number }> = {};
  try {
    for (const [style, queryOf] of Object.entries(STYLES)) {
      const sample = await sampleAddresses(pool, 2 * requests, style);
      let found = 0;
      const latency = await latencyOf(sample, async (address) => {
        const path = `/v1/addresses/search?${new URLSearchParams(queryOf(address))}`;
        const { data } = await client.call<{ data: { id: string }[] }>('GET', path);
        if (data.some(({ id }) => id === address.id)) found++;
      });
      figures[style] = { ...latency, found: found / sample.length };
    }
    const details = await sampleAddresses(pool, 2 * requests, 'detail');
    return { search: figures, detail: await latencyOf(details, ({ id }) => client.call('GET', `/v1/addresses/${id}`)) };
  } finally {
    client.close();
  }
}

const ZOOMS = [2, 4, 6, 8, 10, 12, 14, 16, 18];
const COUNTRY = { west: -180, south: 15, east: -60, north: 72, zoom: 3 };
const GROUPINGS = 10;

/** The same clusters with no aggregates, on a plain grid so that it pays for no projection. */
const GROUP_ON_REQUEST = `
  select count(*), avg(lon), avg(lat) from mdm_address
  where lon between $1 and $3 and lat between $2 and $4 and confidence >= 0.5
  group by floor(lon / $5), floor(lat / $5)`;

/** The map's latency at each zoom, and the whole country's beside grouping its addresses on request. */
export async function benchAddressMap({ origin, key, pool, requests = 200 }: AddressBenchOptions) {
  const client = httpClient(origin, key);
  const map = (bbox: string, zoom: number) => client.call('GET', `/v1/addresses/map?bbox=${bbox}&zoom=${zoom}`);
  try {
    const byZoom: Record<number, Latency> = {};
    for (const zoom of ZOOMS) {
      const centres = await sampleAddresses(pool, 2 * requests, `${zoom}`);
      byZoom[zoom] = await latencyOf(centres, (centre) => map(viewport(centre, zoom), zoom));
    }
    const { west, south, east, north, zoom } = COUNTRY;
    const edges = [west, south, east, north];
    const country = await latencyOf(Array.from({ length: 2 * requests }), () => map(edges.join(), zoom));
    const onRequest = await latencyOf(Array.from({ length: 2 * GROUPINGS }), () =>
      pool.query(GROUP_ON_REQUEST, [...edges, 360 / 2 ** (zoom + 3)]),
    );
    return { byZoom, country, onRequest, timesAsFast: onRequest.p50 / country.p50 };
  } finally {
    client.close();
  }
}
