import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const require = createRequire(import.meta.url);

export const { version: VERSION } = require('#package') as { version: string };

/** A file that ships with the package, whether this runs from src/ or dist/. */
export const packagePath = (...parts: string[]): string => join(dirname(require.resolve('#package')), ...parts);
