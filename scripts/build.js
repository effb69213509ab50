// Builds the server, and the console if its sources have changed.
import { chmodSync, existsSync, readdirSync, statSync } from 'node:fs';
import { stop } from 'esbuild';
import { compile } from './compile.js';

const CONSOLE_CONFIG = 'src/web/vite.config.ts';
const CONSOLE_PAGE = 'dist/web/index.html';

function consoleIsStale() {
  if (!existsSync(CONSOLE_PAGE)) return true;
  const sources = readdirSync('src/web', { recursive: true }).map((file) => `src/web/${file}`);
  const built = statSync(CONSOLE_PAGE).mtimeMs;
  return [...sources, 'openapi/client.js', 'package-lock.json'].some((file) => statSync(file).mtimeMs > built);
}

await compile();
await stop();
chmodSync('dist/src/cli/main.js', 0o755);
if (existsSync(CONSOLE_CONFIG) && consoleIsStale()) {
  const { build } = await import('vite');
  await build({ configFile: CONSOLE_CONFIG, logLevel: 'warn' });
}
