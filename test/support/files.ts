import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { inject } from 'vitest';

/** An empty directory that is removed when the test run ends. */
export const tempDirectory = () => mkdtempSync(join(inject('scratch'), 't-'));

export function tempFile(name: string, content: string | Uint8Array) {
  const path = join(tempDirectory(), name);
  writeFileSync(path, content);
  return path;
}
