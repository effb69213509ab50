import { expect, test } from 'vitest';
import { personResolver } from '../../src/kinds/person/linkage/resolver.js';
import { DEFAULT_THRESHOLDS } from '../../src/linkage/resolver.js';
import { mentionsOf, resolve, strangers } from './people.js';

const home = { street_number: '640', street_name: 'FENNICK AVE', city: 'PORTLAND', state: 'ME', zip5: '04101' };
const away = { street_number: '12', street_name: 'TARN ST', city: 'CARIBOU', state: 'ME', zip5: '04736' };
const odell = { name: 'Odell Quillfeather', ...home };
const at = (name, more = {}) => ({ name, ...home, ...more });
const mention = (name, more = {}) => ({ name, from: 'ai', ...more });
const family = { phone: '2075550142', email: 'thackerby@mail.test', birth_date: '1990-04-17' };

test.each([
  ['a nickname', [at('Robert Parnwick'), at('Bob Parnwick')], [0, 0]],
  ['a misspelling', [odell, at('Odell Quilfeather')], [0, 0]],
  ['accents', [at('José Núñez-Ferrera'), at('Jose Nunez-Ferrera')], [0, 0]],
  ['swapped names', [odell, at('Quillfeather Odell')], [0, 0]],
  ['half of a double name', [at('Mirela Vanterpole'), at('Mirela Vanterpole-Okonkwell')], [0, 0]],
  ['Jr and plain, with no other', [{ ...odell, suffix: 'Jr' }, odell], [0, 0]],
  ['spouses', [at('Corwin Thackerby', family), at('Isolde Thackerby', { ...family, birth_date: '' })], [0, 1]],
  ['twins', [at('Corwin Thackerby', family), at('Tavish Thackerby', family)], [0, 1]],
  ['twins whose names rhyme', [at('Jayden Thackerby', family), at('Kayden Thackerby', family)], [0, 1]],
  ['spouses with like names', [at('Daniel Thackerby'), at('Danielle Thackerby')], [0, 1]],
  [
    'Mr and Mrs',
    [
      { ...odell, title: 'Mr' },
      { ...odell, title: 'Mrs' },
    ],
    [0, 1],
  ],
  ['a name alone in two states', [odell, { ...odell, ...away, city: 'MOBILE', state: 'AL', zip5: '36602' }], [0, 1]],
  [
    'a move to another state with the same phone',
    [
      { ...odell, phone: family.phone },
      { ...odell, ...away, state: 'AL', zip5: '36602', phone: family.phone },
    ],
    [0, 0],
  ],
  [
    'other middle names in other towns',
    [at('Odell Tavish Parnwick'), { name: 'Odell Corwin Parnwick', ...away }],
    [0, 1],
  ],
  [
    'other initials on one street name in other towns',
    [at('Zed A Smithers'), { ...away, name: 'Zed B Smithers', street_name: home.street_name }],
    [0, 1],
  ],
  [
    'a nickname in another state',
    [at('Dianne Dunmere'), { name: 'Di Dunmere', city: 'MOBILE', state: 'AL', zip5: '36602' }],
    [0, 1],
  ],
  ['a family name alone', [odell, { name: ' Quillfeather', city: 'PORTLAND', state: 'ME' }], [0, 1]],
  [
    'two rows of a roll',
    [
      { ...odell, from: 'roll' },
      { ...odell, from: 'roll' },
    ],
    [0, 1],
  ],
  [
    'two voter ids of one state',
    [
      { ...odell, voter_id: 'ME:1' },
      { ...odell, voter_id: 'ME:2' },
    ],
    [0, 1],
  ],
  [
    'voter ids of two states',
    [
      { ...odell, voter_id: 'ME:1' },
      { ...odell, voter_id: 'NH:2' },
    ],
    [0, 0],
  ],
  [
    'one voter id under a new name',
    [at('Mirela Parnwick', { voter_id: 'ME:1' }), { name: 'Mirela Okonkwell', voter_id: 'ME:1' }],
    [0, 0],
  ],
  [
    'an id that is not a person’s',
    [at('Ilse Parnwick', { external_id: 'list:7' }), at('Tavish Judge', { external_id: 'list:7' })],
    [0, 1],
  ],
  ['an enforced link', [at('Ilse Parnwick', { 'link:crm': '7' }), at('Tavish Judge', { 'link:crm': '7' })], [0, 0]],
  ['a made-up Wikidata id', [{ ...odell, wikidata_id: 'Q7' }, mention('Ilse Parnwick', { wikidata_id: 'Q7' })], [0, 1]],
  [
    'a Wikidata id and its name',
    [at('John Smith', { wikidata_id: 'Q7' }), mention('John Smith', { wikidata_id: 'Q7' })],
    [0, 0],
  ],
  [
    'a name within a jurisdiction',
    [at('John Smith', { jurisdiction: 'City of Avon' }), mention('John Smith', { jurisdiction: 'Avon' })],
    [0, 0],
  ],
  ['rows that say nothing', [{ name: ' ' }, { name: ' ' }], [0, 1]],
])('%s', async (_, people, groups) => {
  for (const others of [[], strangers(8)]) {
    const resolution = await resolve([...people, ...others]);
    expect(resolution.groups).toEqual([...groups, ...others.map((_, at) => people.length + at)]);
    expect(resolution.probability.every((probability) => probability > 0 && probability <= 1)).toBe(true);
  }
});

test('a plain name between Jr and Sr joins neither, and goes to review', async () => {
  const { groups, review } = await resolve([{ ...odell, suffix: 'Jr' }, { ...odell, suffix: 'Sr' }, odell]);
  expect(groups).toEqual([0, 1, 2]);
  expect(review.map(({ left, right }) => [left, right].sort().join()).sort()).toEqual(['0,2', '1,2']);
});

test('a thin record that fits three people joins none', async () => {
  const smiths = strangers(3).map((place) => ({ ...place, name: 'John Smith', state: 'AL' }));
  expect((await resolve([...smiths, { name: 'John Smith', state: 'AL' }])).groups).toEqual([0, 1, 2, 3]);
});

test('an office that hundreds share is next to no evidence', async () => {
  const staff = strangers(300).map(({ name }) => at(name, { phone: '2075550100' }));
  const { clusterCount, model } = await resolve(staff);
  const { fields } = personResolver.explain(mentionsOf(staff), model, 0, 1);
  expect(clusterCount).toBe(300);
  expect(fields.filter(({ weight }) => weight > 1)).toEqual([]);
});

test('a low-trust record never joins two people, and its near miss goes to review', async () => {
  const both = mention('John Smith', { phone: '2075550142', email: 'js@mail.test' });
  const smiths = [at('John Smith', { phone: both.phone }), { name: 'John Smith', state: 'TX', email: both.email }];
  const { groups } = await resolve([...smiths, both]);
  expect(groups[1]).toBe(1);

  const avon = { jurisdiction: 'Avon' };
  const near = await resolve([at('Katherine Brindlewood', avon), mention('Katherine Brindelwood', avon)]);
  expect([near.groups, near.review.length]).toEqual([[0, 1], 1]);
});

test('stewards outrank the model and the rules, and a threshold of 1 leaves only the rules', async () => {
  const voter = { ...odell, voter_id: 'ME:1' };
  expect((await resolve([voter, voter], { different: [[0, 1]] })).groups).toEqual([0, 1]);
  expect((await resolve([voter, { ...odell, voter_id: 'ME:2' }], { same: [[0, 1]] })).groups).toEqual([0, 0]);
  expect((await resolve([voter, voter, odell], { thresholds: { match: 1, review: 0.25 } })).groups).toEqual([0, 0, 2]);
});

test('a model from a file with no duplicates matches and settles later records', async () => {
  const roll = strangers(2000);
  const { model, clusterCount } = await resolve(roll);
  expect(clusterCount).toBe(2000);
  const people = [roll[5], roll[6], { ...roll[5], street_name: '', street_number: '' }, odell];
  const settled = Int32Array.of(0, 1, -1, -1);
  const matches = personResolver.match(mentionsOf(people), settled, model, DEFAULT_THRESHOLDS);
  expect(matches.map(({ decision, candidates }) => [decision, candidates[0]?.row])).toEqual([
    ['match', 0],
    ['none', undefined],
  ]);
  expect((await resolve(people, { model, settled })).groups).toEqual([0, 1, 0, 3]);
});

test('a common name on two streets of one city is not joined in a small file', async () => {
  const elsewhere = { street_number: '9', street_name: 'MARL RD', zip5: '04103' };
  const { groups } = await resolve([at('Maria Garcia'), at('Maria Garcia', elsewhere)]);
  expect(groups).toEqual([0, 1]);
});

test.each([0, 1000])('Jr and plain are one, beside a father and son and %i strangers', async (count) => {
  const marcus = { name: 'Marcus Fennimore', ...away };
  const odells = [{ ...odell, suffix: 'Jr' }, { ...odell, suffix: 'Sr' }, odell];
  const { groups } = await resolve([{ ...marcus, suffix: 'Jr' }, marcus, ...odells, ...strangers(count)]);
  expect(groups.slice(0, 5)).toEqual([0, 0, 2, 3, 4]);
});

test('an office across the state is no sign that its holder is another than the one at home', async () => {
  const groupsOf = async (more) =>
    (await resolve([at('Daniel Crenshaw'), { name: 'Dan Crenshaw', ...away, ...more }])).groups;
  expect([await groupsOf({ at_office: 'yes' }), await groupsOf({})]).toEqual([
    [0, 0],
    [0, 1],
  ]);
});
