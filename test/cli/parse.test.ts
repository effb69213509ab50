import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';

const parse = async (args, input) =>
  (await runCli(['parse', ...args], { input })).stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

test('each line of names gives one object, blank lines too', async () => {
  expect(await parse(['name'], 'TARN, BO JR & ANN\r\n\r\nTarn Holdings LLC')).toMatchObject([
    {
      entity_type: 'person',
      given_name: 'Bo',
      middle_name: null,
      family_name: 'Tarn',
      suffix: 'Jr',
      also: [{ given_name: 'Ann' }],
    },
    { entity_type: 'other', given_name: null },
    { entity_type: 'organization', name: 'Tarn Holdings LLC' },
  ]);
});

test('addresses are parsed into USPS parts', async () => {
  expect(await parse(['address'], '12 Tarn Street Apt 4, Barre VT 05641\n')).toMatchObject([
    { street_number: '12', street_name: 'TARN ST', unit: '4', zip5: '05641' },
  ]);
});
