import { chmodSync } from 'node:fs';
import { compile } from './compile.js';

await compile();
chmodSync('dist/src/cli/main.js', 0o755);
