import { describe, expect, test } from 'vitest';
import { checkConfig } from '../../src/ingest/config.js';
import { gift, read } from './support.js';

async function columnsOf(header, config = {}) {
  const { columns } = (await read(`${header}\n`, config)).summary.mapping;
  return Object.fromEntries(Object.entries(columns).map(([field, names]) => [field, names.join('+')]));
}

test.each([
  ['Full Name,Street,Zip Code,E-mail', { full_name: 'Full Name', address: 'Street', zip: 'Zip Code', email: 'E-mail' }],
  ['CAND_NAME,CAND_OFFICE_ST,CAND_ST1,CAND_ST', { full_name: 'CAND_NAME', address: 'CAND_ST1', state: 'CAND_ST' }],
  [
    'Surname,DOB,Email Address,IP Address,spouse_first_name',
    { last_name: 'Surname', birth_date: 'DOB', email: 'Email Address' },
  ],
  [
    'owner,situs_address,mail_addr1,mail_zip',
    { full_name: 'owner', address: 'situs_address', mailing_address: 'mail_addr1', mailing_zip: 'mail_zip' },
  ],
  ['name,Mailing Street,Mailing City', { full_name: 'name', address: 'Mailing Street', city: 'Mailing City' }],
  [
    'house_num,street_type,street_name,predir,Apt #',
    { street_number: 'house_num', address: 'predir+street_name+street_type', unit: 'Apt #' },
  ],
  ['X,Y,ADDRESS', { lon: 'X', lat: 'Y', address: 'ADDRESS' }],
  ['X,Y,ADDRESS,LATITUDE,LONGITUDE', { lon: 'LONGITUDE', lat: 'LATITUDE', address: 'ADDRESS' }],
  ['EIN,NAME,ORGANIZATION', { ein: 'EIN', name: 'NAME' }],
  ['GEOID,GEOIDFQ,NAME,USPS', { geoid: 'GEOIDFQ', name: 'NAME', state: 'USPS' }],
])('maps %s', async (header, columns) => {
  expect(await columnsOf(header)).toEqual(columns);
});

test.each([
  ['person', 'name,address\nAnn Lee,12 Tarn St\nTarn Holdings LLC,1 Elm St\nBo Tarn,2 Elm St'],
  ['person', 'ein,name,title\n010359130,Ann Lee,Treasurer'],
  ['person', 'name,municipality\nAnn Lee,Avon'],
  ['organization', 'NAME,ADDRESS\nAVON POLICE DEPARTMENT,12 TARN ST'],
  ['organization', 'Company,Phone\nLarkmoor,2075550142'],
  ['address', 'id,street,city\n1,12 Tarn St,Avon'],
  ['jurisdiction', 'MUNICIPALITY,STATE,WEBSITE_URL\nAvon,Connecticut,avon.example'],
  ['jurisdiction', 'name,state\nTarn County,VT'],
  ['bill', 'identifier,title,session\nHB 1,Roads,2025'],
  ['meeting', 'meeting_id,name,bill_number\n7,Ann Lee,HB 1'],
])('infers the kind %s of %j', async (kind, file) => {
  expect((await read(file)).source.kind).toBe(kind);
});

test('infers the order of names from the whole file, unless it is set', async () => {
  const people = (count, spell) =>
    Array.from(
      { length: count },
      (_, at) => `${spell(at.toString(26).replace(/\d/g, (digit) => 'qrstuvwxyz'[digit]))}\n`,
    ).join('');
  const file = `name\n${people(3000, (end) => `Mary Q Tarn${end}`)}${people(12_000, (end) => `Verr${end} Mary Q`)}`;
  expect((await read(file)).source.nameOrder).toBe('family-first');
  expect((await read(file, { name_order: 'given-first' })).source.nameOrder).toBe('given-first');
});

describe('a config', () => {
  test('overrides the header, joins columns, unmaps, and adds constants and evidence', async () => {
    const config = { columns: { full_name: ['a', 'b'], phone: null }, constants: { state: 'VT' }, compare: ['Party'] };
    const { rows } = await read('a,b,name,phone,state,party\nAnn,Lee,x,1,ME,GRE\n', config);
    expect(rows).toEqual([{ full_name: 'Ann Lee', state: 'VT', 'compare:party': 'GRE' }]);
  });

  test('names the columns of a file that has no header', async () => {
    expect((await read('Ann Lee;05641\n', { header: ['name', 'zip'] })).rows).toEqual([
      { full_name: 'Ann Lee', zip: '05641' },
    ]);
  });

  test.each([
    [{ trsut: 1 }, /unknown key "trsut"/],
    [{ columns: { fullname: 'a' } }, /"fullname"/],
    [{ trust: 80 }, /"trust" is 80/],
    [{ preset: 'fec' }, /"preset" is "fec".*fec-cn/],
  ])('such as %j is refused by name', (config, cause) => {
    expect(() => checkConfig(config, 'list.source.json')).toThrow(cause);
  });

  test.each([
    { key: 'nope' },
    { columns: { zip: 'nope' } },
    { compare: ['nope'] },
    { links: [{ name: 'x', column: 'nope' }] },
  ])('such as %j is refused for its unknown column', async (config) => {
    await expect(read('id,name\n1,Ann Lee\n', config)).rejects.toThrow(/no column "nope".*id, name/);
  });
});

describe('keys', () => {
  test('are the column named id where it is unique', async () => {
    expect((await read('ID,name\n7,Ann Lee\n07,Bo Tarn\nx,Cy Tarn\n')).keys).toEqual(['7', '07', 'x']);
  });

  test.each(['7', 'a7'])('are hashes, numbered by occurrence, where the id %s repeats', async (id) => {
    const { keys, summary } = await read(`id,name\n${id},Ann Lee\n${id},Bo Tarn\n${id},Ann Lee\n`);
    const hash = keys[0].slice(0, -2);
    expect(keys).toEqual([`${hash}-1`, expect.not.stringContaining(hash), `${hash}-2`]);
    expect(summary).toMatchObject({ duplicate_rows: 1, mapping: { key: null } });
  });

  test('never change from one release to the next', async () => {
    expect((await read('name,zip\nAnn Lee,05641\n')).keys).toMatchInlineSnapshot(`
      [
        "217f381759ef91f5-1",
      ]
    `);
  });

  test('are not shared by rows that merely lack one', async () => {
    const { keys, source } = await read('ref,name\n,Ann Lee\nN/A,Bo Tarn\nN/A,Cy Tarn\n', { key: 'ref' });
    expect(new Set(keys).size).toBe(3);
    expect(source.hasSharedKeys).toBe(false);
  });
});

test('the files of one load may order and spell their columns differently', async () => {
  const { rows } = await read([
    'id,name,zip\n1,Ann Lee,05641\n',
    'Postal Code;Name;ID;city\n04101;Bo Tarn;2;Portland\n',
  ]);
  expect(rows).toEqual([
    { full_name: 'Ann Lee', zip: '05641' },
    { full_name: 'Bo Tarn', zip: '04101', city: 'Portland' },
  ]);
});

describe('presets', () => {
  const candidate = 'H0VT00017|LEE, ANN|IND|2024|VT|H|00|C|C||12 TARN ST||BARRE|VT|05641\n';
  const voter = {
    ...{
      county_desc: 'TARN',
      voter_reg_num: '17',
      ncid: 'AA17',
      last_name: 'LEE',
      first_name: 'ANN',
      name_suffix_lbl: 'JR',
    },
    ...{
      res_street_address: '12  TARN ST ',
      res_city_desc: 'AVON',
      state_cd: '',
      zip_code: '27915',
      mail_addr1: 'PO BOX 7',
    },
    ...{
      full_phone_number: '2525550142',
      confidential_ind: 'Y',
      gender_code: 'F',
      birth_year: '1961',
      birth_state: 'VT',
    },
  };
  const quotedTabs = (cells) => cells.map((cell) => `"${cell}"`).join('\t');

  test.each([
    [
      'fec-cn',
      candidate,
      'person',
      1,
      'H0VT00017',
      { full_name: 'LEE, ANN', address: '12 TARN ST', state: 'VT', 'link:fec_candidate_id': 'H0VT00017' },
    ],
    [
      'fec-itcont',
      gift(1, 'TARN PAC', { type: 'PAC' }),
      'person',
      1,
      undefined,
      { full_name: 'TARN PAC', entity_type: 'PAC', zip: '05641' },
    ],
    [
      'nc-voters',
      `${quotedTabs(Object.keys(voter))}\n${quotedTabs(Object.values(voter))}`,
      'person',
      1,
      'AA17',
      {
        voter_id: 'AA17',
        state: 'NC',
        suppress: 'Y',
        suffix: 'JR',
        address: '12 TARN ST',
        city: 'AVON',
        phone: '2525550142',
        gender: 'F',
        mailing_address: 'PO BOX 7',
      },
    ],
    [
      'openstates',
      'id,name,given_name,capitol_address,district_address\nocd-1,Ann Lee,Ann,1 State St,12 Tarn St',
      'person',
      0.9,
      'ocd-1',
      { address: '12 Tarn St', mailing_address: '1 State St' },
    ],
    [
      'irs-bmf',
      'EIN,NAME,STREET\n010359130,TARN CLUB,PO BOX 7',
      'organization',
      1,
      '010359130',
      { name: 'TARN CLUB', address: 'PO BOX 7' },
    ],
    [
      'irs-990-officers',
      'ein,name,title,tax_year\n010359130,Ann Lee,Chair,2023',
      'person',
      1,
      undefined,
      { full_name: 'Ann Lee', ein: '010359130', title: 'Chair', year: '2023' },
    ],
    [
      'nccs',
      'ein,org_name_current,f990_org_addr_street,f990_org_addr_zip,latitude\n1,Tarn Club,12 Tarn St,05641,44.2',
      'organization',
      0.9,
      '1',
      { name: 'Tarn Club', address: '12 Tarn St', zip: '05641', lat: '44.2' },
    ],
    [
      'hifld',
      'OBJECTID,ID,NAME,X,Y\n1,77,MERCY,-72.5,44.2',
      'organization',
      1,
      '77',
      { name: 'MERCY', lon: '-72.5', lat: '44.2' },
    ],
    [
      'parcels',
      'parcel_number,owner_name,street_line1,street_line2,state_abbr,postal_code\n4-1,LEE ANN,12 TARN ST,APT 2,VT,05641',
      'person',
      1,
      '4-1',
      { full_name: 'LEE ANN', address: '12 TARN ST', address2: 'APT 2', state: 'VT', zip: '05641' },
    ],
    [
      'census-gazetteer',
      'USPS\tGEOID\tNAME\tINTPTLAT\tINTPTLONG   \nVT\t5099999\tTarn city\t44.2\t-72.5  ',
      'jurisdiction',
      1,
      '5099999',
      { geoid: '5099999', name: 'Tarn city', lon: '-72.5' },
    ],
    [
      'dotgov',
      'Domain name,Domain type,Organization name,City\ntarn.gov,City,City of Tarn,Tarn',
      'jurisdiction',
      1,
      'tarn.gov',
      { name: 'City of Tarn', website: 'tarn.gov', type: 'City', city: 'Tarn' },
    ],
    [
      'nces',
      'LEAID,LEA_NAME,STATENAME\n5099999,Tarn Union,VERMONT',
      'jurisdiction',
      1,
      '5099999',
      { nces_id: '5099999', name: 'Tarn Union', type: 'school district' },
    ],
    ['manual', 'id,name\n1,Ann Lee', 'person', 0.8, '1', { full_name: 'Ann Lee' }],
    ['ai-extraction', 'id,name,confidence\n1,Ann Lee,0.4', 'person', 0.6, '1', { confidence: '0.4' }],
  ])('%s', async (preset, file, kind, trust, key, fields) => {
    const { rows, keys, source } = await read(file, { preset });
    expect(source).toMatchObject({ kind, trust });
    expect(rows).toMatchObject([fields]);
    expect(keys).toEqual([key ?? expect.stringMatching(/^[\da-f]{16}/)]);
  });

  test('an FEC file is recognized without its preset, and read with a header too', async () => {
    expect((await read(candidate)).summary.mapping.preset).toBe('fec-cn');
    const header = (await read(candidate)).summary.mapping.unmapped.concat('CAND_ID', 'CAND_NAME');
    const withHeader = `${header.join()}\n${','.repeat(header.length - 2)}H0VT00017,ANN LEE\n`;
    expect((await read(withHeader, { preset: 'fec-cn' })).keys).toEqual(['H0VT00017']);
  });

  test('a file of another layout is refused', async () => {
    await expect(read(candidate, { preset: 'fec-itcont' })).rejects.toThrow(/should have 21 columns/);
    await expect(read('id,name\n1,Ann Lee', { preset: 'nc-voters' })).rejects.toThrow(/no column "ncid"/);
  });
});
