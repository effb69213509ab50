import { writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { runCli } from '../support/cli.js';
import { testDatabase } from '../support/database.js';
import { tempFile } from '../support/files.js';

const database = await testDatabase();
const cli = (...args) => runCli(args, { database });

function fileWithConfig(name, content, config) {
  const path = tempFile(name, content);
  writeFileSync(join(dirname(path), `${name.split('.')[0]}.source.json`), JSON.stringify(config));
  return path;
}

test('import names a source after its file, reads the config beside it, and shows the mapping', async () => {
  const donors = fileWithConfig('donors.2024.csv', 'id,Name,Zip Code\n1,Ann Lee,05641\nTotal\n', { trust: 0.9 });
  const clubs = fileWithConfig('clubs.csv', 'name\nTarn Club\n', { kind: 'organization' });
  const { code, stdout, stderr } = await cli('import', donors, clubs, '--kind', 'person');
  expect(code).toBe(0);
  expect(stdout).toMatch(/donors: person, key id, trust 0.9.*zip +<- Zip Code.*1 row read, 1 rejected.*line 3/s);
  expect(stderr).toContain('Skipped clubs');

  const refused = await cli('import', tempFile('donors.csv', 'id,name\n2,Bo Tarn\n'));
  expect(refused.code).toBe(1);
  expect(refused.stderr.trim().split('\n')).toEqual([expect.stringContaining('--replace')]);

  await cli('source', 'set', 'donors', 'match_target=true');
  expect(JSON.parse((await cli('source', 'list', '--json')).stdout)).toMatchObject([
    { name: 'donors', records: 1, match_target: true },
  ]);
});
