import { readdirSync, rmSync } from 'node:fs';
import { build } from 'esbuild';

const CHUNKS = 'dist/chunks';

/**
 * Compiles the server into dist/. Modules that are loaded together share a file, since each command and each thread
 * pays for every file that it loads. Types are checked by `npm run typecheck`.
 */
export async function compile() {
  const { metafile } = await build({
    entryPoints: ['src/cli/main.ts', 'src/db/cluster/programs.ts', 'workers/*.ts'],
    outdir: 'dist',
    outbase: '.',
    chunkNames: 'chunks/[name]-[hash]',
    bundle: true,
    splitting: true,
    packages: 'external',
    metafile: true,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    logLevel: 'error',
  });
  for (const file of readdirSync(CHUNKS)) if (!metafile.outputs[`${CHUNKS}/${file}`]) rmSync(`${CHUNKS}/${file}`);
}
