import { type Logger, pino } from 'pino';
import type { Config } from './config.js';

const FLUSH_MS = 200;

/** An error's message can quote the data, so a log gets only its kind and where it arose. */
const withoutMessage = ({ name, code, stack = '' }: NodeJS.ErrnoException) => ({
  name,
  code,
  frames: stack.split('\n').flatMap((line) => (/^\s+at /.test(line) ? line.trim() : [])),
});

/** JSON lines on stdout, written in batches so that a request does not wait for its line. */
export function createLog({ LOG_LEVEL: level }: Pick<Config, 'LOG_LEVEL'>): Logger {
  const destination = pino.destination({ sync: false, minLength: 4096, periodicFlush: FLUSH_MS });
  return pino(
    { level, serializers: { err: level === 'debug' ? pino.stdSerializers.err : withoutMessage } },
    destination,
  );
}
