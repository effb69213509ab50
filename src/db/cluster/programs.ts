import { execFileSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { UserError } from '../../normalize/errors.js';

const OLDEST_MAJOR = 15;
const CONDA_PREFIX = join(homedir(), '.cache', 'namesake', 'postgresql');

const searchPath = () => (process.env.PATH ?? '').split(delimiter).filter(Boolean);
const onPath = (program: string) => searchPath().some((directory) => existsSync(join(directory, program)));

function versionsUnder(parent: string, prefix = ''): string[] {
  if (!existsSync(parent)) return [];
  return readdirSync(parent)
    .filter((name) => name.startsWith(prefix))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }))
    .map((name) => join(parent, name, 'bin'));
}

const candidates = () => [
  ...versionsUnder('/usr/lib/postgresql'),
  ...versionsUnder('/usr', 'pgsql-'),
  ...versionsUnder('/opt/homebrew/opt', 'postgresql'),
  ...versionsUnder('/usr/local/opt', 'postgresql'),
  ...versionsUnder('/Applications/Postgres.app/Contents/Versions'),
  ...searchPath(),
  ...[process.env.CONDA_PREFIX, CONDA_PREFIX].flatMap((prefix) => (prefix ? join(prefix, 'bin') : [])),
];

const majorOf = (directory: string) =>
  Number(/\d+/.exec(execFileSync(join(directory, 'postgres'), ['--version'], { encoding: 'utf8', cwd: '/' }))?.[0]);

/** The directory of PostgreSQL's server programs. A cluster that exists needs the major version that made it. */
export function findPrograms(major?: number): string | undefined {
  return candidates()
    .filter((directory) => ['initdb', 'postgres'].every((program) => existsSync(join(directory, program))))
    .find((directory) => (major ? majorOf(directory) === major : majorOf(directory) >= OLDEST_MAJOR));
}

/** The shell command that installs PostgreSQL on this machine, if it has a package manager that we know. */
export function installCommand(): string | undefined {
  const apt = (sudo: string) => `${sudo}apt-get update && ${sudo}apt-get install -y postgresql`;
  if (onPath('apt-get') && process.getuid?.() === 0) return apt('');
  if (onPath('brew')) return 'brew install postgresql@17';
  const conda = ['micromamba', 'mamba', 'conda'].find(onPath);
  if (conda) return `${conda} create -y -p "${CONDA_PREFIX}" -c conda-forge postgresql`;
  return onPath('apt-get') ? apt('sudo ') : undefined;
}

export function requirePrograms(major?: number): string {
  const directory = findPrograms(major);
  if (directory) return directory;
  if (major) throw new UserError(`The private database was made by PostgreSQL ${major}, which is no longer installed`);
  const command = installCommand();
  throw new UserError(
    `PostgreSQL ${OLDEST_MAJOR} or later is not installed. Set DATABASE_URL, or install it${command ? `: ${command}` : ''}`,
  );
}
