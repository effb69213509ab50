import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { jurisdiction } from '../../../src/kinds/jurisdiction/kind.js';
import { DEFAULT_THRESHOLDS } from '../../../src/linkage/resolver.js';
import { mentionsOf, resolveRows } from '../rule-kinds.js';

const register = [
  { id: 'city', name: 'Tarnwick city', geoid: '1600000US3971010', state: 'OH', lat: '39.92', lon: '-83.80' },
  { id: 'township', name: 'Tarnwick township', geoid: '3902371020', state: 'OH', lat: '39.90', lon: '-83.75' },
  { id: 'county', name: 'Tarnwick County', geoid: '39023', state: 'OH' },
  { id: 'north', name: 'Fennick township', geoid: '3903524010', state: 'OH', lat: '41.45', lon: '-81.65' },
  { id: 'south', name: 'Fennick township', geoid: '3906124020', state: 'OH', lat: '39.15', lon: '-84.50' },
  { id: 'alder', name: 'Alder city', geoid: '0601010', state: 'CA' },
  { id: 'alder-city', name: 'Alder City town', geoid: '0601020', state: 'CA' },
  { id: 'saint', name: 'St. Brennoc (Larkmoor) village', geoid: '0665010', state: 'CA' },
  { id: 'metro', name: 'Verrick-Parnwick metropolitan government (balance)', geoid: '4777010', state: 'TN' },
  { id: 'town', name: 'Dunmere town', geoid: '2501518010', state: 'MA' },
  { id: 'cdp', name: 'Dunmere CDP', geoid: '2518020', state: 'MA' },
  { id: 'anchorage', name: 'Anchorage municipality', geoid: '0203000', state: 'AK' },
  { id: 'schools', name: 'Anchorage School District', nces_id: '0200180', state: 'AK', website: 'asdk12.org' },
];

const resolve = (sources, options?) => resolveRows('jurisdiction', sources, options);

describe('a row against a register', () => {
  test.each([
    [{ name: 'ASD', nces_id: '200180' }, 'schools', 'nces_id', 1],
    [{ name: 'Alder', geoid: '601010' }, 'alder', 'geoid', 1],
    [{ name: 'Tarnwick', type: 'county', fips_code: '23', state: 'Ohio' }, 'county', 'geoid', 1],
    [{ name: 'Tarnwick', type: 'city', fips_code: '71010', state: 'OH' }, 'city', 'geoid', 1],
    [{ name: 'Tarnwick', type: 'city', fips_code: '39023', state: 'OH' }, 'city', 'name_and_place', 0.81],
    [{ name: 'District office', website: 'https://www.asdk12.org/Page/5' }, 'schools', 'domain', 0.95],
    [{ name: 'Anchorage Public Schools', state: 'AK' }, 'schools', 'name_and_place', 0.85],
    [{ name: 'Municipality of Anchorage', state: 'AK' }, 'anchorage', 'name_and_place', 0.81],
    [{ name: 'City of Tarnwick, OH' }, 'city', 'name_and_place', 0.85],
    [{ name: 'TARNWICK TWP', state: 'OH' }, 'township', 'name_and_place', 0.85],
    [{ name: "Tarnwick County Sheriff's Office", state: 'OH' }, 'county', 'name_and_place', 0.85],
    [{ name: 'Supervisor of Elections Tarnwick Co.', state: 'OH' }, 'county', 'name_and_place', 0.85],
    [{ name: 'Tarnwick Police Department', type: 'City', state: 'OH' }, 'city', 'name_and_place', 0.76],
    [{ name: 'Fennick Township', county: 'Hamilton', state: 'OH' }, 'south', 'name_and_place', 0.9],
    [{ name: 'Fennick Township', lat: '41.45', lon: '-81.65', state: 'OH' }, 'north', 'name_and_place', 0.9],
    [{ name: 'Alder City', type: 'municipality', state: 'CA' }, 'alder-city', 'name_and_place', 0.81],
    [{ name: 'Village of Saint Brennoc', state: 'CA' }, 'saint', 'name_and_place', 0.85],
    [{ name: 'Larkmoor', type: 'municipality', state: 'CA' }, 'saint', 'name_and_place', 0.76],
    [{ name: 'City of Verrick', state: 'TN' }, 'metro', 'name_and_place', 0.76],
    [{ name: 'Dunmere', type: 'municipality', state: 'MA' }, 'town', 'name_and_place', 0.77],
    [{ name: 'City of Tarnwik', state: 'OH' }, 'city', 'fuzzy_name', 0.78],
    [{ name: 'Anchorge Scool Distrct', state: 'AK' }, 'schools', 'fuzzy_name', 0.79],
  ])('%j is %s', async (row, master, method, confidence) => {
    const { mates, basis } = await resolve({ register, list: [{ id: 'row', ...row }] });
    expect([mates('row'), basis('row')]).toEqual([[master], [method, confidence]]);
  });

  test('the town that its mail goes to tells a township from its namesake', async () => {
    const { mates } = await resolve({
      register,
      list: [{ id: 'row', name: 'Fennick Township', city: 'Cleveland', state: 'OH' }],
    });
    expect(mates('row')).toEqual(['north']);
  });

  test.each([
    { name: 'City of Fennick', state: 'OH' },
    { name: 'Tarnwick Local Schools', state: 'OH' },
    { name: 'Tarnwick County Water District', type: 'County', state: 'OH' },
    { name: 'City of Tarnwick', state: 'IN' },
    { name: 'City of Tarnwick', geoid: '3971999' },
    { name: 'Pasadena', fips_code: '39023', state: 'OH' },
    { name: 'Fennick Township', county: 'Franklin', state: 'OH' },
  ])('%j is none of them', async (row) => {
    expect((await resolve({ register, list: [{ id: 'row', ...row }] })).mates('row')).toEqual([]);
  });

  test('ambiguous rows go to review, each alone', async () => {
    const row = { name: 'Fennick Township', state: 'OH' };
    const { mates, basis, review } = await resolve({
      register,
      list: [
        { id: 'a', ...row },
        { id: 'b', ...row },
      ],
    });
    expect([mates('a'), basis('a')[0]]).toEqual([[], 'unmatched']);
    expect(review).toEqual(['a north ambiguous', 'a south ambiguous', 'b north ambiguous', 'b south ambiguous']);
  });

  test('a bare name that a city, a township and a county share is ambiguous', async () => {
    const { review } = await resolve({ register, list: [{ id: 'row', name: 'Tarnwick', state: 'OH' }] });
    expect(review).toEqual(['city row ambiguous', 'county row ambiguous', 'row township ambiguous']);
  });

  test('an ambiguous row follows another with its domain', async () => {
    const row = { name: 'Fennick Township', state: 'OH', website: 'fennicktwp.org' };
    const { mates, basis } = await resolve({
      register,
      a: [{ id: 'vague', ...row }],
      b: [{ id: 'clear', county: 'Hamilton', ...row }],
    });
    expect([mates('vague'), basis('vague')]).toEqual([
      ['clear', 'south'],
      ['domain', 0.95],
    ]);
  });

  test('a city is one master however many gazetteers list it', async () => {
    const { groups } = await resolve({
      places: [{ id: 'place', name: 'Verrick city', geoid: '5180010' }],
      counties: [
        { id: 'county', name: 'Verrick city', geoid: '51810' },
        { id: 'around', name: 'Verrick County', geoid: '51181' },
      ],
      subdivisions: [{ id: 'subdivision', name: 'Verrick city', geoid: '5181096010' }],
    });
    expect(groups).toEqual(['around', 'county place subdivision']);
  });
});

describe('with no register', () => {
  test.each([
    ['a state host', (name) => `https://towns.example-host.org/${name}`],
    ['a platform', (_, at) => `sites.google.com/view/${at}`],
    ['one bare domain', () => 'example-host.org'],
  ])('%s that towns share is no evidence', async (_, websiteOf) => {
    const rows = ['Alder', 'Brennoc', 'Corwin'].map((name, at) => ({
      id: name,
      name,
      type: 'town',
      state: 'VT',
      website: websiteOf(name, at),
    }));
    const stranger = { id: 'Dunmere', name: 'Dunmere', state: 'VT', website: websiteOf('Dunmere', 9) };
    expect((await resolve({ rows, other: [stranger] })).groups).toHaveLength(4);
  });

  test('districts under k12 domains are told apart, and found under any name', async () => {
    const { groups } = await resolve({
      a: [
        { id: 'a', name: 'Kirksville R-III', website: 'www.kirksville.k12.mo.us' },
        { id: 'c', name: 'Tarnwick R-I', website: 'tarnwick.k12.mo.us' },
      ],
      b: [{ id: 'b', name: 'Adair County District 3', website: 'http://kirksville.k12.mo.us/' }],
    });
    expect(groups).toEqual(['a b', 'c']);
  });

  test('a city and a village, or two close names in one list, stay apart', async () => {
    const names = ['City of Clinton', 'Village of Clinton', 'City of Clifton', 'Clinton city'];
    const { groups } = await resolve({ list: names.map((name, at) => ({ id: `${at}`, name, state: 'WI' })) });
    expect(groups).toEqual(['0 3', '1', '2']);
  });

  test("a state's agencies stand for the state and lend it no names", async () => {
    const list = ['State of Ohio', 'Ohio Lottery', 'Bureau of Canals'].map((name) => ({
      id: name,
      name,
      type: 'State',
      state: 'OH',
    }));
    const mentions = mentionsOf('jurisdiction', { list });
    expect((await resolve({ list })).groups).toHaveLength(1);
    expect(list.flatMap((_, row) => jurisdiction.namesOf(mentions, row))).toEqual(['Ohio', 'Ohio', 'Ohio']);
  });

  test('a municipality is not taken for the township of its name', async () => {
    const list = [
      { id: 'a', name: 'Alder', type: 'municipality', state: 'PA' },
      { id: 'b', name: 'Alder Township', state: 'PA' },
    ];
    expect((await resolve({ list })).review).toEqual(['a b review_band']);
  });

  test('a name that very many different rows hold still gathers them', async () => {
    const list = Array.from({ length: 600 }, (_, at) => ({
      id: `${at}`,
      name: 'City of Alder',
      state: 'CA',
      website: `a${at}.org`,
    }));
    expect((await resolve({ list })).mates('599')).toHaveLength(599);
  });

  test('a source with one row for each entity has none joined', async () => {
    const row = { name: 'City of Alder', state: 'CA' };
    expect(
      (
        await resolve({
          unique: [
            { id: 'a', ...row },
            { id: 'b', ...row },
          ],
        })
      ).groups,
    ).toEqual(['a', 'b']);
  });
});

describe('stewards and trust', () => {
  const list = [{ id: 'row', name: 'City of Tarnwick', state: 'OH' }];

  test('a manual override wins over every rule', async () => {
    const { mates, basis } = await resolve({ register, list }, { same: [['row', 'township']] });
    expect([mates('row'), basis('row')]).toEqual([['township'], ['manual', 1]]);
    const apart = await resolve({ register, list }, { different: [['row', 'city']] });
    expect([apart.mates('row'), apart.review]).toEqual([[], []]);
  });

  test("a low-trust row's id counts only with its name, and it joins no two entities", async () => {
    const { mates } = await resolve({
      register,
      list: [{ id: 'site', name: 'Larkmoor Academy', website: 'larkmoor.org', state: 'AK' }],
      ai: [
        { id: 'wrong', name: 'Verrick Schools', nces_id: '0200180' },
        { id: 'bridge', name: 'Anchorage Public Schools', nces_id: '0200180', website: 'larkmoor.org' },
      ],
    });
    expect([mates('schools'), mates('site'), mates('wrong')]).toEqual([['bridge'], [], []]);
  });

  test('a settled ambiguous row is not drawn in by a new row that is clear', async () => {
    const row = { name: 'Fennick Township', state: 'OH' };
    const sources = {
      register,
      list: [
        { id: 'old', ...row },
        { id: 'new', county: 'Hamilton', ...row },
      ],
    };
    const { mates } = await resolve(sources, { settled: { north: 0, south: 1, old: 2 } });
    expect(mates('new')).toEqual(['south']);
  });
});

test('the clusters are the same in any row order, and none holds two places', async () => {
  const row = fc.record({
    name: fc.constantFrom(
      'Tarnwick',
      'City of Tarnwick',
      'Tarnwik city',
      'Fennick Twp',
      'Tarnwick Township',
      'Alder',
      'Alder City',
    ),
    state: fc.constantFrom('OH', 'CA'),
    county: fc.constantFrom('', '', 'Hamilton'),
    website: fc.constantFrom('', '', 'one.org', 'two.org'),
    source: fc.constantFrom('a', 'b', 'ai'),
  });
  const sourcesOf = (rows) =>
    Object.fromEntries(
      [...new Set<string>(rows.map((each) => each.source))].map((name) => [
        name,
        rows.filter((each) => each.source === name),
      ]),
    );
  const orders = fc.array(row, { maxLength: 12 }).chain((rows) => {
    const all = [
      ...register.map((each) => ({ ...each, source: 'register' })),
      ...rows.map((each, at) => ({ ...each, id: `r${at}` })),
    ];
    return fc.tuple(fc.constant(all), fc.shuffledSubarray(all, { minLength: all.length }));
  });
  await fc.assert(
    fc.asyncProperty(orders, async ([rows, shuffled]) => {
      const [first, second] = [await resolve(sourcesOf(rows)), await resolve(sourcesOf(shuffled))];
      expect([second.groups, second.review]).toEqual([first.groups, first.review]);
      for (const { id } of register) expect(first.mates(id).filter((mate) => !/^r\d/.test(mate))).toEqual([]);
    }),
    { seed: 6, numRuns: 80 },
  );
});

describe('live matching and explaining', () => {
  const { resolver } = jurisdiction;
  const list = ['City of Tarnwick', 'Fennick Township', 'City of Corwin'].map((name) => ({
    id: name,
    name,
    state: 'OH',
  }));
  const mentions = mentionsOf('jurisdiction', { register, list });
  const rowOf = (id) => mentions.keys.indexOf(id);

  test('each record is a match, a case for review or none', () => {
    const settled = Int32Array.from(mentions.keys, (_, row) => (row < register.length ? row : -1));
    const matches = resolver.match(mentions, settled, undefined, DEFAULT_THRESHOLDS);
    expect(
      matches.map(({ decision, candidates }) => [decision, ...candidates.map(({ row }) => mentions.keys[row])]),
    ).toEqual([['match', 'city'], ['review', 'north', 'south'], ['none']]);
  });

  test('an explanation names the rule that joined two rows, or that stopped them', () => {
    const explain = (id) => resolver.explain(mentions, undefined, rowOf('City of Tarnwick'), rowOf(id));
    expect(explain('city')).toMatchObject({ matchType: 'name_and_place', probability: 0.85, stoppedBy: undefined });
    expect(explain('county')).toMatchObject({ probability: 0, stoppedBy: 'different_type' });
  });
});
