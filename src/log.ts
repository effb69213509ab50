import { type Logger, pino } from 'pino';
import type { Config } from './config.js';

const FLUSH_MS = 200;
/** If nothing reads the log, lines past this are dropped. */
const MOST_UNWRITTEN_BYTES = 16 * 2 ** 20;

/** An error's message can quote the data, so a log gets only its kind and where it arose. */
const withoutMessage = ({ name, code, stack = '' }: NodeJS.ErrnoException) => ({
  name,
  code,
  frames: stack.split('\n').flatMap((line) => (/^\s+at /.test(line) ? line.trim() : [])),
});

/** JSON lines on stdout, written in batches so that a request does not wait for its line. */
export function createLog({ LOG_LEVEL: level }: Pick<Config, 'LOG_LEVEL'>): Logger {
  const destination = pino.destination({
    sync: false,
    minLength: 4096,
    maxLength: MOST_UNWRITTEN_BYTES,
    periodicFlush: FLUSH_MS,
  });
  return pino(
    { level, serializers: { err: level === 'debug' ? pino.stdSerializers.err : withoutMessage } },
    destination,
  );
}
