// Makes a fresh clone ready to start or test: packages, the build, and PostgreSQL's programs. It needs only Node.
import { execSync } from 'node:child_process';
import { lstatSync, statSync } from 'node:fs';

const changedAt = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;

function run(why, command) {
  console.error(`${why}: ${command}`);
  execSync(command, { stdio: ['inherit', 2, 2], env: { DEBIAN_FRONTEND: 'noninteractive', ...process.env } });
}

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  // A linked node_modules belongs to another checkout, and `npm ci` would empty it.
  const linked = lstatSync('node_modules', { throwIfNoEntry: false })?.isSymbolicLink();
  if (!linked) run('Installing packages', 'npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}
await import('./build.js');

const { findPrograms, installCommand } = await import('../dist/src/db/cluster/programs.js');
// The tests make their own cluster, whatever DATABASE_URL says.
const needsPrograms = process.env.npm_lifecycle_event === 'pretest' || !process.env.DATABASE_URL;
if (needsPrograms && !findPrograms() && installCommand())
  run('PostgreSQL is missing, so installing it', installCommand());
