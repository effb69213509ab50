// Makes a fresh clone ready to start or test: packages, the build, and PostgreSQL's programs. It needs only Node.
import { execSync } from 'node:child_process';
import { existsSync, lstatSync, readFileSync } from 'node:fs';

function run(why, command) {
  console.error(`${why}: ${command}`);
  execSync(command, { stdio: ['inherit', 2, 2], env: { DEBIAN_FRONTEND: 'noninteractive', ...process.env } });
}

function packagesAreMissing() {
  // A linked node_modules belongs to another checkout, and `npm ci` would empty it.
  if (lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink()) return false;
  const packagesIn = (lock) => (existsSync(lock) ? JSON.parse(readFileSync(lock, 'utf8')).packages : {});
  const installed = packagesIn('node_modules/.package-lock.json');
  return Object.entries(packagesIn('package-lock.json')).some(
    ([path, { version, optional }]) => path && !optional && installed[path]?.version !== version,
  );
}

if (packagesAreMissing()) run('Installing packages', 'npm ci --include=dev --ignore-scripts --no-audit --no-fund');
await import('./build.js');

const { findPrograms, installCommand } = await import('../dist/src/db/cluster/programs.js');
// The tests make their own cluster, whatever DATABASE_URL says.
const needsPrograms = process.env.npm_lifecycle_event === 'pretest' || !process.env.DATABASE_URL;
const install = needsPrograms && !findPrograms() && installCommand();
if (install) run('PostgreSQL is missing, so installing it', install);
