import { readdirSync } from 'node:fs';
import { build } from 'esbuild';

/** Compiles the server into dist/, file for file. Types are checked by `npm run typecheck`. */
export const compile = () =>
  build({
    entryPoints: globSources(),
    outdir: 'dist',
    outbase: '.',
    platform: 'node',
    target: 'node20',
    format: 'esm',
    logLevel: 'error',
  });

const globSources = () =>
  ['src', 'workers']
    .flatMap((root) => readdirSync(root, { recursive: true }).map((file) => `${root}/${file}`))
    .filter((file) => /(?<!\.d)\.ts$/.test(file) && !file.startsWith('src/web/'));
