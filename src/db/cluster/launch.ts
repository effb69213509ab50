import { type ChildProcess, execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { dirname, join } from 'node:path';
import { UserError } from '../../normalize/errors.js';
import { requirePrograms } from './programs.js';
import { tuning } from './tuning.js';

export const SUPERUSER = 'namesake';
/** A socket's whole path must fit in about a hundred bytes. */
const LONGEST_SOCKET_DIRECTORY = 85;

const isRoot = () => process.getuid?.() === 0;
export const logPath = (data: string): string => join(dirname(data), 'postgres.log');

/** PostgreSQL refuses to run as root, so root's cluster belongs to an unprivileged account. */
function serverAccount(): { uid: number; gid: number } | undefined {
  if (!isRoot()) return undefined;
  const name = spawnSync('id', ['postgres']).status === 0 ? 'postgres' : 'nobody';
  const id = (flag: string) => Number(execFileSync('id', [flag, name], { encoding: 'utf8' }));
  return { uid: id('-u'), gid: id('-g') };
}

function runProgram(program: string, data: string, argumentsFor: (data: string) => string[]): ChildProcess {
  const account = serverAccount();
  if (account && fs.statSync(data).uid !== account.uid)
    execFileSync('chown', ['-R', `${account.uid}:${account.gid}`, data]);
  const log = fs.openSync(logPath(data), 'a', 0o600);
  const directory = fs.openSync(data, 'r');
  // That account may not pass through root's own directories, so it reaches its data by an open descriptor.
  const path = account && process.platform === 'linux' ? '/proc/self/fd/3' : data;
  const child = spawn(program, argumentsFor(path), {
    ...account,
    cwd: '/',
    detached: true,
    env: { PATH: process.env.PATH, LC_ALL: 'C' },
    stdio: ['ignore', log, log, directory],
  });
  fs.closeSync(log);
  fs.closeSync(directory);
  return child;
}

export function startFailure(data: string): UserError {
  const lines = fs.readFileSync(logPath(data), 'utf8').trim().split('\n');
  const cause = lines.findLast((line) => /FATAL|PANIC|error:/.test(line)) ?? lines.at(-1);
  return new UserError(`The private database did not start (see ${logPath(data)}): ${cause}`, 'unavailable');
}

/** Makes the cluster beside its place and renames it, so that a crash or a rival never leaves half of one. */
export async function initialize(data: string): Promise<void> {
  const initdb = join(requirePrograms(), 'initdb');
  fs.mkdirSync(dirname(data), { recursive: true, mode: 0o700 });
  const draft = fs.mkdtempSync(`${data}-`);
  try {
    const ctype = process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8';
    const options = [
      '--auth-local=trust',
      '--auth-host=reject',
      '--encoding=UTF8',
      '--locale=C',
      `--lc-ctype=${ctype}`,
    ];
    const child = runProgram(initdb, draft, (path) => ['-D', path, '-U', SUPERUSER, ...options]);
    const [status] = await once(child, 'exit');
    if (status !== 0) throw startFailure(data);
    fs.renameSync(draft, data);
  } catch (error) {
    if (!fs.existsSync(join(data, 'PG_VERSION'))) throw error;
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}

/** Where the server listens: in its own directory, which only its owner can enter, unless that path is too long. */
export function socketDirectory(data: string): string {
  if (Buffer.byteLength(data) <= LONGEST_SOCKET_DIRECTORY && !/[,"]/.test(data)) return data;
  const { dev, ino, uid } = fs.statSync(data);
  const directory = `/tmp/namesake-${uid}-${dev}-${ino}`;
  fs.mkdirSync(directory, { recursive: true, mode: 0o700 });
  const found = fs.lstatSync(directory);
  if (!found.isDirectory() || found.mode & 0o077 || ![uid, process.getuid?.()].includes(found.uid)) {
    throw new UserError(`${directory} is needed for the database's socket, but is open to another user`);
  }
  return directory;
}

export function launch(data: string, sockets: string): ChildProcess {
  const programs = requirePrograms(Number(fs.readFileSync(join(data, 'PG_VERSION'), 'utf8')));
  const account = serverAccount();
  if (account && sockets !== data) fs.chownSync(sockets, account.uid, account.gid);
  // As a file and not as arguments, so that ALTER SYSTEM can overrule it.
  const settings = Object.entries(tuning()).map(([name, value]) => `${name} = '${value}'\n`);
  const draft = join(data, `postgresql.conf.${process.pid}`);
  fs.writeFileSync(draft, ['# Written at each start. Change settings with ALTER SYSTEM.\n', ...settings].join(''));
  if (account) fs.chownSync(draft, account.uid, account.gid);
  fs.renameSync(draft, join(data, 'postgresql.conf'));
  fs.chmodSync(data, 0o700);
  const server = runProgram(join(programs, 'postgres'), data, (path) => [
    ...['-D', path, '-k', sockets === data ? path : sockets],
    ...['-c', 'listen_addresses=', '-c', 'unix_socket_permissions=0700'],
  ]);
  server.unref();
  return server;
}
