import { VectorTile } from '@mapbox/vector-tile';
import fc from 'fast-check';
import * as pbf from 'pbf';
import { describe, expect, test } from 'vitest';
import { importSource } from '../../../src/ingest/load/import.js';
import { bytesInput } from '../../../src/ingest/read/input.js';
import { testApp } from '../../support/app.js';
import { runPipeline } from '../../support/runs.js';

const { pool, database, reader, admin } = await testApp();
const { anonymous } = await testApp({ database, env: { NAMESAKE_PUBLIC: 'true' } });

async function publish(name, lines, config = {}, mode = undefined) {
  const inputs = [bytesInput(`${name}.csv`, Buffer.from(`${lines.join('\n')}\n`))];
  await importSource(pool, { name, inputs, config, mode, importer: 'test' });
  expect((await runPipeline(pool)).status).toBe('succeeded');
}

const HEADER = 'id,address,city,state,zip,lat,lon';
const grid = Array.from({ length: 1500 }, (_, at) => {
  const [lat, lon] = [39 + (at % 50) * 0.02, -90.3 + Math.floor(at / 50) * 0.02];
  return `${at},${at + 1} Gridley Way,Alton,IL,62002,${lat.toFixed(2)},${lon.toFixed(2)}`;
});
await publish('grid', [HEADER, ...grid], { kind: 'address' });
await publish('residents', [
  'id,full_name,address,city,state,zip,lat,lon',
  '1,Odell Quillfeather,640 Fennick Ave Apt 12,Portland,ME,04101,43.66,-70.25',
  '2,Ilse Okonkwell,640 Fennick Avenue #12,Portland,ME,,,',
  '3,Corwin Thackerby,640 Fennick Ave Apt 14,Portland,ME,04101,43.66,-70.25',
  '4,Larkmoor Holdings LLC,6401 Fennick Ave,Portland,ME,04101,43.67,-70.25',
  '5,Mirela Vanterpole,640 Fennick St,St. Louis,MO,63101,,',
  '6,Tavish Judge,PO Box 77,Portland,ME,04104,43.66,-70.26',
  '7,Hollis Church,88 County Road 12,Avon,CT,06001,41.79,-72.86',
  '8,Kevin Parnwick,5 North First Street,Adak,AK,99546,51.88,-176.65',
  '9,Marisette Do,7 Lake Shore Dr,Shemya,AK,99546,52.72,174.11',
]);
await publish('rumours', [HEADER, '1,13 Phantom Rd,Avon,CT,06001,41.8,-72.8'], { kind: 'address', trust: 0.3 });

const get = async (path, query = {}, agent = reader) =>
  (await agent.get(`/v1/addresses/${path}`).query(query).expect(200)).body;
const found = async (query) => (await get('search', query)).data.map((hit) => hit.full_address.split(',')[0]);
const first = async (q) => (await get('search', { q })).data[0];
const total = (features) => features.reduce((sum, { properties }) => sum + properties.count, 0);
const WORLD = '-180,-90,180,90';
const SHOWN = 1507;

async function allPages(query) {
  const hits = [];
  for (let cursor; cursor !== null;) {
    const page = await get('search', { ...query, cursor });
    hits.push(...page.data);
    cursor = page.next_cursor;
  }
  return hits;
}

describe('search', () => {
  test.each([
    ['640 Fennick Avenue, Apt. 14, Portland, Maine 04101-2210', '640 FENNICK AVE APT 14'],
    ['640 fennick ave 14', '640 FENNICK AVE APT 14'],
    ['640 fenick street saint luois', '640 FENNICK ST'],
    ['640 fennick st', '640 FENNICK ST'],
    ['640 fennick ave apt 14', '640 FENNICK AVE APT 14'],
    ['7 lake shore al', '7 LAKE SHORE DR'],
    ['640 fennick stre', '640 FENNICK ST'],
    ['640 fennick missouri', '640 FENNICK ST'],
    ['640 fennick blvd st louis', '640 FENNICK ST'],
    ['fennick ave 6401', '6401 FENNICK AVE'],
    ['p.o. box 77 portl', 'PO BOX 77'],
    ['88 CR 12', '88 COUNTY RD 12'],
    ['5 north firs', '5 N 1ST ST'],
    ['7 lakeshore', '7 LAKE SHORE DR'],
    ['640 fen nick st', '640 FENNICK ST'],
    ['06001', '88 COUNTY RD 12'],
  ])('%s', async (q, line) => expect((await found({ q }))[0]).toBe(line));

  test('only an address that is just what was typed scores 1', async () => {
    expect((await first('640 Fennick Street, St. Louis, MO 63101')).score).toBe(1);
    expect((await first('640 Fenick Street, St. Louis, MO 63101')).score).toBeLessThan(1);
  });

  test('a house number is exact first, then a prefix, and never merely similar', async () => {
    expect((await found({ q: '640 fennick ave' })).map((line) => line.split(' ')[0])).toEqual(['640', '640', '6401']);
    expect(await found({ q: '641 fennick ave' })).toEqual([]);
  });

  test('text, box and radius narrow each other', async () => {
    expect(await found({ q: 'fennick', bbox: '-91,38,-90,39' })).toEqual(['640 FENNICK ST']);
    expect(await found({ q: 'fennick', near: '-70.25,43.671', radius_m: 500 })).toEqual(['6401 FENNICK AVE']);
    expect((await found({ bbox: '170,50,-170,55' })).sort()).toEqual(['5 N 1ST ST', '7 LAKE SHORE DR']);
  });

  test('hits near a point come nearest first, across the antimeridian too', async () => {
    expect(await found({ near: '179.9,52', radius_m: 600_000 })).toEqual(['5 N 1ST ST', '7 LAKE SHORE DR']);
    const distances = (await allPages({ near: '-90,39.5', radius_m: 9000, limit: 7 })).map((hit) => hit.distance_m);
    const { rows } = await pool.query(
      `select count(*)::int from mdm_address
       where lat is not null and 6371008.8 * acos(least(1, sind(lat) * sind(39.5) + cosd(lat) * cosd(39.5) * cosd(lon + 90))) <= 9000`,
    );
    expect(distances).toHaveLength(rows[0].count);
    expect(distances).toEqual(distances.toSorted((a, b) => a - b));
  });

  test.each([
    [{ q: '14 gridley', limit: 9 }, 111],
    [{ bbox: '-91,39,-89,39.09', limit: 40 }, 150],
  ])('pages of %j have no gaps or repeats', async (query, count) => {
    const ids = (await allPages(query)).map(({ id }) => id);
    expect([ids.length, new Set(ids).size]).toEqual([count, count]);
  });

  test('an unreliable address is hidden unless asked for', async () => {
    expect(await found({ q: 'phantom' })).toEqual([]);
    expect(await found({ q: 'phantom', min_trust: 0 })).toEqual(['13 PHANTOM RD']);
  });

  test('a box has no pin, and an address without coordinates is at the centre of its ZIP', async () => {
    expect(await first('po box 77')).toMatchObject({ lat: null, lon: null, approximate: false });
    expect(await first('640 fennick st')).toMatchObject({ lat: expect.closeTo(38.63, 1), approximate: true });
  });

  test.each([
    'search',
    'search?bbox=1,2,3',
    'search?bbox=0,50,1,40',
    'search?near=0,91',
    'search?q=a&radius_m=5',
    'search?q=a&cursor=x',
    'map?bbox=a,b,c,d&zoom=3',
    `map?bbox=${WORLD}&zoom=1e9`,
    'tiles/2/4/0.mvt',
  ])('%s is refused', (path) => reader.get(`/v1/addresses/${path}`).expect(400));

  test.each(['%', '#', "'; --", ',,,', 'apt', '1/2', '北京', 'box 1 '.repeat(80)])('%s is only text', async (q) => {
    expect(await found({ q, bbox: '0,0,1,1' })).toEqual([]);
  });
});

describe('map', () => {
  test('the counts of any box at any zoom add up to the addresses in it, in a bounded reply', () => {
    const edges = (min, max) =>
      fc
        .tuple(...[0, 1].map(() => fc.integer({ min, max })))
        .map((pair) => pair.sort((a, b) => a - b).map((edge) => edge / 100));
    return fc.assert(
      fc.asyncProperty(
        edges(-9040, -8960),
        edges(3890, 4010),
        fc.integer({ min: 0, max: 20 }),
        async ([west, east], [south, north], zoom) => {
          const { features } = await get('map', { bbox: [west, south, east, north].join(), zoom });
          const { rows } = await pool.query(
            'select count(*)::int from mdm_address where lon between $1 and $2 and lat between $3 and $4',
            [west, east, south, north],
          );
          expect(total(features)).toBe(rows[0].count);
          expect(features.length).toBeLessThanOrEqual(1000);
        },
      ),
      { seed: 20270102, numRuns: 60, examples: [[[-91, -89], [38, 41], 20]] },
    );
  });

  test('far out it has clusters, and close up single addresses', async () => {
    const { features } = await get('map', { bbox: WORLD, zoom: 2 });
    expect([total(features), features.length < 10]).toEqual([SHOWN, true]);
    const close = await get('map', { bbox: '-70.3,43.6,-70.2,43.7', zoom: 16 });
    expect(close.features.map(({ properties }) => [properties.count, properties.full_address.slice(0, 3)])).toEqual(
      Array(3).fill([1, '640']),
    );
  });

  test.each(['170,50,-170,55', '170,50,190,55', '-190,50,-170,55'])(
    'the box %s crosses the antimeridian',
    async (bbox) => {
      expect(total((await get('map', { bbox, zoom: 4 })).features)).toBe(2);
    },
  );

  test('the extent is the narrowest box around everything', async () => {
    expect(await get('extent')).toEqual({ count: SHOWN, bbox: [174.11, expect.closeTo(38.63, 1), -70.25, 52.72] });
  });

  test('each address is in one tile of a zoom, also on the edge between two', async () => {
    let count = 0;
    for (let at = 0; at < 16; at++) {
      const { body } = await reader
        .get(`/v1/addresses/tiles/2/${at % 4}/${at >> 2}.mvt`)
        .responseType('blob')
        .expect(200);
      const layer = new VectorTile(new pbf.PbfReader(body)).layers.addresses;
      for (let feature = 0; feature < (layer?.length ?? 0); feature++) count += layer.feature(feature).properties.count;
    }
    expect(count).toBe(SHOWN);
  });
});

describe('detail', () => {
  test('names who is there, its sources and the other units of its building', async () => {
    const detail = await get((await first('640 fennick ave #12')).id.toLowerCase());
    expect(detail.persons.map(({ full_name }) => full_name)).toEqual(['Ilse Okonkwell', 'Odell Quillfeather']);
    expect(detail.sources.map(({ source_pk }) => source_pk)).toEqual(['1', '2']);
    expect(detail.other_units.map(({ unit }) => unit)).toEqual(['14']);
    expect((await get((await first('6401 fennick')).id)).organizations).toHaveLength(1);
  });

  test.each(['640 fennick ave #12', '6401 fennick'])('without a key, %s tells nothing of who is there', async (q) => {
    const detail = await get((await first(q)).id, {}, anonymous);
    expect(detail.street_name).toBe('FENNICK AVE');
    expect(JSON.stringify(detail)).not.toMatch(/quillfeather|okonkwell|larkmoor/i);
  });
});

describe('after a publish', () => {
  test('search, map and tiles follow moved, removed and new addresses', async () => {
    const etagOf = async (tile) => (await reader.get(`/v1/addresses/tiles/${tile}.mvt`)).headers.etag;
    const [illinois, alaska] = [await etagOf('1/0/0'), await etagOf('1/1/0')];
    const changed = ['0,1 Gridley Way,Alton,IL,62002,30,-100', '1500,3 Newcomer Ln,Alton,IL,62002,39,-90'];
    await publish('grid', [HEADER, ...changed, ...grid.slice(3)], { kind: 'address' }, 'replace');

    expect(await found({ q: 'newcomre' })).toEqual(['3 NEWCOMER LN']);
    expect((await found({ q: '2 gridley' }))[0]).toBe('20 GRIDLEY WAY');
    expect(await found({ near: '-100,30' })).toEqual(['1 GRIDLEY WAY']);
    expect(total((await get('map', { bbox: WORLD, zoom: 3 })).features)).toBe(SHOWN - 1);
    await reader.get('/v1/addresses/tiles/1/0/0.mvt').set('if-none-match', illinois).expect(200);
    await reader.get('/v1/addresses/tiles/1/1/0.mvt').set('if-none-match', alaska).expect(304);
  });

  test('a row without a ZIP leaves when a second ZIP has its street line, and returns when that goes', async () => {
    const recordCounts = async () => {
      const { rows } = await pool.query(
        `select record_count from mdm_address where street_name = 'FENNICK AVE' and unit = '12'`,
      );
      return rows.map((row) => row.record_count);
    };
    const other = '2,1 Tarn St,Portland,ME,04102,,';
    await publish('rivals', [HEADER, '1,640 Fennick Ave #12,Portland,ME,04102,,', other], { kind: 'address' });
    expect(await recordCounts()).toEqual([1, 1, 1]);
    await publish('rivals', [HEADER, other], { kind: 'address' }, 'replace');
    expect(await recordCounts()).toEqual([2]);
  });

  test('a suppressed address is gone from search and map', async () => {
    const { id } = await first('88 county road 12');
    await admin.post(`/v1/admin/entities/${id}/suppress`).send({}).expect(201);
    expect(await found({ q: '88 county road 12' })).toEqual([]);
    expect((await get('map', { bbox: '-73,41,-72,42', zoom: 15 })).features).toEqual([]);
    await reader.get(`/v1/addresses/${id}`).expect(404);
  });
});
