import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { TestProject } from 'vitest/node';
import { compile } from '../../scripts/compile.js';

declare module 'vitest' {
  interface ProvidedContext {
    scratch: string;
  }
}

/** Builds dist/ for threads and the CLI. The cluster is started by the first test that asks for a database. */
export default async function setup(project: TestProject) {
  await compile();
  const scratch = mkdtempSync(join(tmpdir(), 'namesake-test-'));
  project.provide('scratch', scratch);
  return async () => {
    const { stopCluster } = await import('../../src/db/cluster/cluster.js');
    await stopCluster(scratch, 'SIGQUIT');
    rmSync(scratch, { recursive: true, force: true });
  };
}
