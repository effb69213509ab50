// Compiles src/ and workers/ into dist/, file for file. Types are checked by `npm run typecheck`.
import { build } from 'esbuild';

await build({
  entryPoints: ['src/**/*.ts', 'workers/*.ts'],
  outdir: 'dist',
  outbase: '.',
  platform: 'node',
  target: 'node20',
  format: 'esm',
  logLevel: 'error',
});
