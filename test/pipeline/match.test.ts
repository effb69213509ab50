import { expect, test } from 'vitest';
import { mark } from '../../src/pipeline/steward.js';
import { testApp } from '../support/app.js';
import { runCli } from '../support/cli.js';
import { tempFile } from '../support/files.js';
import { runPipeline } from '../support/runs.js';
import { count, load, personOf, resident, residents } from './fixtures.js';

const { reader, pool, database } = await testApp();
const namesakes = ['7 Tarn Ct', '80 Fennick Ave', '19 Verrick Blvd'].map((address, at) => ({
  ...resident(500 + at),
  id: 500 + at,
  first_name: 'Odell',
  last_name: 'Thackerby',
  address,
}));
await load(pool, 'voters', [...residents(0, 100), ...namesakes], { trust: 1, one_row_per_entity: true });
await runPipeline(pool);
const idOf = async (key) => (await personOf(pool, 'voters', key)).master_person_id;
const match = async (records) => (await reader.post('/v1/persons/match').send({ records }).expect(200)).body.data;

test('each record gets its own decision, and nothing is stored', async () => {
  const [known, stranger, ambiguous, blank] = await match([
    { ...resident(7), id: 1, email: null, zip: 4101 },
    resident(300),
    { full_name: 'Odell Thackerby', city: 'Portland', state: 'ME' },
    {},
  ]);
  expect(known).toMatchObject({ decision: 'match', candidates: [{ id: await idOf(7) }] });
  expect([stranger.decision, ambiguous.decision, blank.decision]).toEqual(['none', 'review', 'none']);
  expect(ambiguous.candidates).toHaveLength(3);
  expect([await count(pool, 'bronze_record'), await count(pool, 'version')]).toEqual([103, 1]);
});

test('a record matches alike alone and in a batch that repeats it', async () => {
  const [alone] = await match([resident(8)]);
  expect(await match([resident(8), resident(9), resident(8)])).toEqual([alone, expect.anything(), alone]);
});

test('a suppressed person answers like one who is not there', async () => {
  await mark(pool, { actor: 'test' }, await idOf(20), 'suppress');
  const [suppressed, stranger] = await match([resident(20), resident(300)]);
  expect(suppressed).toEqual(stranger);
});

test('a suppressed address is not confirmed by a match on it', async () => {
  const { first_name, last_name, address, zip } = resident(21);
  const at = (street) => ({ first_name, last_name, address: street, zip });
  const [known, other] = await match([at(address), at('9 Verrick Blvd')]);
  expect(known).not.toEqual(other);
  const { rows } = await pool.query(
    "select master_address_id as id from mdm_bridge_address_xref where source_pk = '21'",
  );
  await mark(pool, { actor: 'test' }, rows[0].id, 'suppress');
  const [guessed, wrong] = await match([at(address), at('9 Verrick Blvd')]);
  expect(guessed).toEqual(wrong);
});

test('an unknown field is refused by name', async () => {
  const { body } = await reader
    .post('/v1/persons/match')
    .send({ records: [{ surname: 'x' }] })
    .expect(400);
  expect(JSON.stringify(body)).toContain('surname');
});

test('a list comes back whole and in order, with ids added', async () => {
  const { first_name, last_name, address } = resident(7);
  const list = [
    'Name,Street,Zip Code,Note',
    `${first_name} ${last_name},${address},04101,=1+1`,
    'a,b,c,d,e',
    'Ilse Parnwick,1 Elm St,04101,new',
  ];
  const { code, stdout } = await runCli(['match', tempFile('list.csv', list.join('\n'))], { database });
  expect(code).toBe(0);
  expect(stdout.trimEnd().split('\n')).toEqual([
    'Name,Street,Zip Code,Note,resolved_id,match_probability,match_decision,match_reason',
    expect.stringMatching(`^${first_name} ${last_name},${address},04101,'=1\\+1,${await idOf(7)},[\\d.]+,match,`),
    expect.stringMatching(/^"a,b,c,d,e",,,,,,none,"unreadable/),
    expect.stringMatching(/^Ilse Parnwick,1 Elm St,04101,new,,,none,/),
  ]);
});
