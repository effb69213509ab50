import { readFile } from 'node:fs/promises';
import { afterEach, beforeAll, describe, expect, test } from 'vitest';
import { load, personOf, resident, residents, toCsv } from '../pipeline/fixtures.js';
import { testApp } from '../support/app.js';
import { startCli } from '../support/cli.js';
import { afterFile } from '../support/database.js';
import { expectUsable, hasChromium, openPage } from './browser.js';

const HOSTILE = '<img src=x onerror=alert(1)>';
const odell = (id, suffix) => ({
  id,
  ...resident(500 + id),
  first_name: 'Odell',
  last_name: `Thackerby ${suffix}`,
  address: '7 Tarn Ct',
});
const voters = [...residents(0, 60), odell(100, 'Jr'), odell(101, 'Sr')].map((row) => ({
  ...row,
  lat: (43.66 + row.id / 1e4).toFixed(4),
  lon: (-70.26 + row.id / 1e4).toFixed(4),
}));
const csvFile = (name, text) => ({ name, mimeType: 'text/csv', buffer: Buffer.from(text) });

// One visit, in order: each test goes on from where the last one left the data.
describe.runIf(hasChromium)('the console', () => {
  let page, faults, app;
  const button = (name) => page.getByRole('button', { name });
  const shows = (text) => page.getByText(text).first().waitFor();
  const search = () => page.getByRole('combobox', { name: /^Search/ });

  beforeAll(async () => {
    app = await testApp();
    const worker = startCli(['worker'], { database: app.database });
    afterFile(() => worker.child.kill() && worker.finished);
    ({ page, faults } = await openPage(app.origin));
  });
  afterEach(() => expect(faults).toEqual([]));

  test('asks for a key, and the printed link signs in without keeping it in the address', async () => {
    await page.goto('/');
    await shows('Sign in to Namesake');
    await expectUsable(page);
    await page.goto(`/#key=${app.keys.admin}`);
    await page.getByRole('link', { name: 'Import a file to begin.' }).waitFor();
    expect(page.url()).toBe(`${app.origin}/`);
  });

  test('uploads a file after its mapping is corrected, and shows its rejects', async () => {
    const text = `${toCsv(voters).replace('phone', 'reach_at')}${HOSTILE}\n`;
    await page.getByRole('link', { name: 'Import a file to begin.' }).click();
    await page.getByLabel('Drop a file to import').setInputFiles(csvFile('voters.csv', text));
    await page.getByLabel('reach_at').last().selectOption('phone');
    await page.getByLabel('Trust').selectOption('1');
    await shows('trust 1');
    await expectUsable(page);
    await button('Import').and(page.locator('.primary')).click();
    await shows('Imported voters');
    await page.getByRole('cell', { name: HOSTILE }).waitFor();
  });

  test('runs, and shows the report', async () => {
    await load(app.pool, 'crm', [
      { ...resident(7), id: HOSTILE, employer: HOSTILE },
      { id: 2, first_name: 'Odell', last_name: 'Thackerby', city: 'Portland', state: 'ME', zip: '04101' },
    ]);
    await load(app.pool, 'minutes', [{ id: 1, name: `${HOSTILE} Holdings LLC` }], { kind: 'organization', trust: 0.6 });
    await button('Start a run').click();
    await shows('Succeeded');
    await shows('Overlap between sources');
    await expectUsable(page);
    expect((await personOf(app.pool, 'voters', 3)).phone).toBe(resident(3).phone);
  });

  test('finds a misspelt name by keyboard, under an address that can be shared', async () => {
    const { first_name, last_name } = resident(7);
    await page.getByRole('link', { name: 'Search' }).click();
    await search().fill(`${first_name} ${last_name.slice(0, 3)}${last_name.slice(4)}`);
    await page.getByRole('option', { name: `${first_name} ${last_name}` }).waitFor();
    await page.reload();
    await page.getByRole('option', { name: `${first_name} ${last_name}` }).waitFor();
    await expectUsable(page);
    await page.keyboard.press('Enter');
    await page.getByRole('heading', { name: `${first_name} ${last_name}` }).waitFor();
    await page.getByRole('list', { name: 'Weights in bits' }).waitFor();
    await page.getByRole('cell', { name: HOSTILE, exact: true }).first().waitFor();
    await expectUsable(page);
  });

  test('splits a record off, and undoes it', async () => {
    await page.getByRole('checkbox', { name: /^crm/ }).check();
    await button('Split off the ticked').click();
    await shows('1 record from 1 source');
    await page.getByRole('status').getByRole('button', { name: 'Undo' }).click();
    await shows('2 records from 2 sources');
  });

  test('pins a value, verifies and merges', async () => {
    await button('Pin Phone').click();
    await page.getByLabel('Phone to pin').fill('(207) 884-1236');
    await button('Save pin').click();
    await shows('2078841236');
    await button('Verify').click();
    await shows('Marked as verified');
    await button('Merge with…').click();
    await page
      .getByRole('combobox', { name: 'Find the other person' })
      .fill(`${resident(8).first_name} ${resident(8).last_name}`);
    await page.keyboard.press('Enter');
    await page.getByRole('button', { name: 'Merge', exact: true }).click();
    await shows('3 records from 2 sources');
  });

  test('shows markup in a name as text, and warns of unverified AI data', async () => {
    await page.goto('/?q=onerror+holdings');
    await page.getByRole('option', { name: HOSTILE }).click();
    await page.getByRole('heading', { name: HOSTILE }).waitFor();
    await shows('nobody has verified it');
    expect(await page.locator('main img').count()).toBe(0);
  });

  test('never lets a slow earlier reply replace a later one', async () => {
    const [slow, quick] = [resident(1).last_name, resident(2).last_name];
    let release;
    const held = new Promise((resolve) => (release = resolve));
    await page.route(`**/v1/search?*${slow}*`, (route) => held.then(() => route.continue()));
    await page.goto('/');
    const asked = page.waitForRequest(`**/v1/search?*${slow}*`);
    await search().fill(slow);
    await asked;
    await search().fill(quick);
    await page.getByRole('option', { name: quick }).waitFor();
    release();
    await page.unrouteAll({ behavior: 'wait' });
    await page.evaluate("fetch('/readyz').then(() => undefined)");
    expect(await page.getByRole('listbox').getByRole('option').first().textContent()).toContain(quick);
  });

  test('reviews with one key each for skip, same, undo and different', async () => {
    const sourcesOfThin = async () => (await personOf(app.pool, 'crm', 2)).source_count;
    const press = async (key, name, said) => {
      await button(name).and(page.locator(':enabled')).waitFor();
      await page.keyboard.press(key);
      await shows(said);
    };
    await page.goto('/review');
    await shows('The same person?');
    await expectUsable(page);
    await press('k', 'Skip', 'Skipped');
    await press('s', 'Same', ': same.');
    expect(await sourcesOfThin()).toBe(2);
    await press('u', 'Undo', 'Undone');
    expect(await sourcesOfThin()).toBe(1);
    await press('d', 'Different', ': different.');
    expect((await app.admin.get('/v1/admin/decisions?action=different')).body.data).toHaveLength(1);
  });

  test('opens a cluster on the map, and a pin lists who is there', async () => {
    const clickCentre = async () => {
      await page.locator('.map[aria-busy=false]').waitFor();
      await page.locator('.map canvas').click();
    };
    await page.goto('/map#4/43.663/-70.257');
    await clickCentre();
    await page.waitForURL(/#6\//);

    await page.getByRole('combobox').fill(resident(30).address);
    await page.keyboard.press('Enter');
    await page.waitForURL(/#16\/43\.663\/-70\.257/);
    await expectUsable(page);

    await page.goto('about:blank');
    await page.goto('/map#19/43.6631/-70.2569');
    await clickCentre();
    await page.getByRole('link', { name: resident(31).last_name }).waitFor();
  });

  test('gives a dropped list back with ids', async () => {
    await page.goto('/sources');
    await page.getByLabel('Drop a list to match').setInputFiles(csvFile('list.csv', toCsv([resident(12)])));
    const download = page.waitForEvent('download');
    await page.getByRole('link', { name: 'Download list-with-ids.csv' }).click();
    const { master_person_id } = await personOf(app.pool, 'voters', 12);
    expect(await readFile(await (await download).path(), 'utf8')).toContain(`,${master_person_id},`);

    await page.getByRole('link', { name: 'voters' }).click();
    await shows('rows that run 1 handled');
    await expectUsable(page);
  });

  test('saves settings and a schedule, and approves a held run', async () => {
    const snapshot = voters.slice(0, 20).map(({ phone, ...row }) => ({ ...row, reach_at: phone }));
    await load(app.pool, 'voters', snapshot, { mode: 'replace' });
    await page.goto('/runs');
    await page.getByLabel('Golden rules').fill('person.phone: crm, voters');
    await button('Save settings').click();
    await shows('Saved.');
    await page.getByLabel('Cron expression').fill('0 3 29 2 *');
    await button('Save schedule').click();
    await shows('The next run is at');
    await expectUsable(page);
    await button('Start a run').click();
    await button('Approve and serve').click();
    await shows('Succeeded');
  });
});
