import { describe, expect, test } from 'vitest';
import { importSource } from '../../src/ingest/load/import.js';
import { bytesInput } from '../../src/ingest/read/input.js';
import { conformBatch } from '../../src/kinds/conform.js';
import { organization } from '../../src/kinds/organization/kind.js';
import { DEFAULT_THRESHOLDS } from '../../src/linkage/resolver.js';
import { batchOf } from '../support/batches.js';
import { testDatabase } from '../support/database.js';
import { runPipeline } from '../support/runs.js';

const mentionsOf = (rows, source = {}) =>
  conformBatch(batchOf(rows, { kind: 'organization', ...source }), [organization]).organization;

async function entities(rows, source = {}) {
  const options = { thresholds: DEFAULT_THRESHOLDS, constraints: { same: [], different: [] }, threads: 1 };
  return (await organization.resolver.resolve(mentionsOf(rows, source), options)).clusterCount;
}

const here = { address: '12 Tarn St', city: 'Barre', state: 'VT', zip: '05641' };
const acrossTown = { ...here, address: 'PO Box 77' };
const faraway = { address: '9 Fennick Ave', city: 'Conway', state: 'AR', zip: '72032' };
const at = (place, name, more = {}) => ({ ...place, name, ...more });

test.each([
  [
    'one EIN, whatever the names',
    at(here, 'Ashgrove Post 116', { ein: '01-2345670' }),
    at(faraway, 'Tarn Post 9', { ein: '12345670' }),
  ],
  ['abbreviations and legal forms', at(here, "St. Brennoc's Hosp., Inc."), at(here, 'SAINT BRENNOC HOSPITAL')],
  ['a misspelt word', at(here, 'Ashgrove Historical Society'), at(here, 'Ashgorve Historical Society')],
  [
    'a rare name that moved across town',
    at(here, 'Ashgrove Linnet Rescue'),
    at(acrossTown, 'Ashgrove Linnet Rescue Inc'),
  ],
  [
    'a name with and without its town',
    at(here, 'Ashgrove Medical Center'),
    at(here, 'Ashgrove Medical Center - Barre'),
  ],
  ['a former name', at(here, 'Tarnwell Health', { former_name: 'Ashgrove Hospital' }), at(here, 'Ashgrove Hospital')],
  [
    'a phone and no address',
    { name: 'Ashgrove Clinic', phone: '802-555-0143' },
    { name: 'Ashgrove Clinic LLC', phone: '8025550143' },
  ],
])('one organization: %s', async (_, a, b) => expect(await entities([a, b])).toBe(1));

test.each([
  ['different EINs', at(here, 'Ashgrove Fund', { ein: '012345670' }), at(here, 'Ashgrove Fund', { ein: '012345671' })],
  ['different numbers', at(here, 'American Legion Post 116'), at(here, 'American Legion Post 161')],
  ['a body and its foundation', at(here, 'Ashgrove Hospital'), at(here, 'Ashgrove Hospital Foundation')],
  [
    'members of one system',
    at(here, 'Ashgrove Hospital', { website: 'tarn.example.org' }),
    at({ ...here, address: '9 Marl Rd' }, 'Linnet Clinic', { website: 'tarn.example.org' }),
  ],
  ['two sides of town', at(here, 'Ashgrove Northwest Hospital'), at(acrossTown, 'Ashgrove Southwest Hospital')],
  ['two schools of one campus', at(here, 'Lincoln Elementary PTA'), at(here, 'Lincoln Middle PTA')],
  ['two teams of one school', at(here, 'Ashgrove Boys Soccer Club'), at(here, 'Ashgrove Girls Soccer Club')],
  ['tenants of one building', at(here, 'Ashgrove Dental'), at(here, 'Tarnwell Realty')],
  ['one name in two states', at(here, 'Ashgrove Police Department'), at(faraway, 'Ashgrove Police Department')],
  [
    'a shared web host',
    at(here, 'Ashgrove Choir', { website: 'sites.google.com/a' }),
    at(faraway, 'Ashgrove Chess', { website: 'sites.google.com/b' }),
  ],
])('two organizations: %s', async (_, a, b) => expect(await entities([a, b])).toBe(2));

test('a name without a number does not join two numbered posts', async () => {
  expect(
    await entities(['Ashgrove Post 116', 'Ashgrove Post', 'Ashgrove Post 161'].map((name) => at(here, name))),
  ).toBeGreaterThan(1);
});

test('600 chapters with one name and address stay apart by their EINs', async () => {
  const chapters = Array.from({ length: 600 }, (_, n) => at(here, 'Ashgrove League', { ein: String(310000000 + n) }));
  expect(await entities([...chapters, ...chapters])).toBe(600);
});

test("a company's parcels have one owner", async () => {
  const parcels = Array.from({ length: 12 }, (_, n) => ({
    ...(n % 2 ? here : { city: 'Stowe', state: 'VT' }),
    address: `${n + 1} Tarn St`,
    full_name: 'ASHGROVE PROPERTIES LLC',
  }));
  expect(await entities(parcels, { kind: 'person', addressRole: 'parcel_owner' })).toBe(1);
});

test.each([
  [{ name: 'Ashgrove Hospital' }, { name: 'Ashgrove Medical Hospital' }, false],
  [{ name: 'Ashgrove Hospital', ein: '012345670' }, { name: 'Tarnwell Health', ein: '012345670' }, false],
  [at(here, 'Ashgrove Holdings'), at(here, 'Tarnwell Holdings'), true],
])('under one key, %j then %j is a stranger: %s', (before, after, expected) => {
  expect(organization.isStranger(mentionsOf([before, after]), 0, 1)).toBe(expected);
});

describe('the marts', async () => {
  const { pool } = await testDatabase();
  const load = (name, config, csv) =>
    importSource(pool, { name, config, importer: 'test', inputs: [bytesInput(`${name}.csv`, Buffer.from(csv))] });
  const select = async (text) => (await pool.query({ text, rowMode: 'array' })).rows;
  await load(
    'register',
    { kind: 'organization', trust: 1 },
    `ein,name,former_name,address,city,state,zip
012345670,Ashgrove Hospital Inc,Tarn Infirmary,12 Tarn St,Barre,VT,05641
012345671,Linnet League,,1 Fennick Ave,Barre,VT,05641
012345672,Linnet League,,9 Fennick Ave,Conway,AR,72032`,
  );
  await load(
    'officers',
    { kind: 'person', trust: 1 },
    `ein,full_name,title,year,address,city,state,zip
012345670,Corvin Tarnwell,Treasurer,2024,5 Home Ln,Barre,VT,05641
012345679,Ann Brindle,President,2023,6 Home Ln,Barre,VT,05641`,
  );
  await load(
    'donors',
    { kind: 'person' },
    'full_name,employer,occupation\nBo Quill,ASHGROVE HOSP.,Nurse\nCy Marl,Linnet League,Clerk\nDi Vane,Nowhere Mills,Clerk',
  );
  await load(
    'parcels',
    { preset: 'parcels' },
    'parcel_number,owner_name,street_line1,city,state_abbr,postal_code\n1,ASHGROVE HOSPITAL INC,40 Marl Rd,Barre,VT,05641',
  );
  await runPipeline(pool);

  test('hold each organization with its former names, and none for an employer string', async () => {
    expect(await select('select name, ein, address, other_names from mdm_organization order by ein')).toEqual([
      ['Ashgrove Hospital Inc', '012345670', '12 TARN ST', ['ASHGROVE HOSPITAL INC', 'Tarn Infirmary']],
      ['Linnet League', '012345671', '1 FENNICK AVE', []],
      ['Linnet League', '012345672', '9 FENNICK AVE', []],
      ['EIN 012345679', '012345679', null, []],
    ]);
  });

  test('bridge officers, and employers that name exactly one organization', async () => {
    const ties = await select(`select full_name, ein, relationship, b.title, year from mdm_bridge_person_organization b
      join mdm_person using (master_person_id) join mdm_organization using (master_organization_id) order by 1`);
    expect(ties).toEqual([
      ['Ann Brindle', '012345679', 'officer', 'President', 2023],
      ['Bo Quill', '012345670', 'employer', 'Nurse', null],
      ['Corvin Tarnwell', '012345670', 'officer', 'Treasurer', 2024],
    ]);
  });

  test("bridge an organization to its office and its parcels, but not to its officers' homes", async () => {
    const places = await select(`select street_name, role from mdm_bridge_org_address
      join mdm_organization using (master_organization_id) join mdm_address using (master_address_id)
      where ein = '012345670' order by 1`);
    expect(places).toEqual([
      ['MARL RD', 'parcel_owner'],
      ['TARN ST', 'located_at'],
    ]);
  });
});
