import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { chromium } from 'playwright-core';
import { expect } from 'vitest';
import { afterFile } from '../support/database.js';

const executablePath =
  process.env.CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((directory) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(directory, name)))
    .find(existsSync);

export const hasChromium = Boolean(process.env.CI || executablePath);

const AXE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');

/** A page, and everything that it should never do: throw, open a dialog, break the policy or call another origin. */
export async function openPage(origin) {
  const browser = await chromium.launch({ executablePath, args: ['--disable-quic', '--enable-unsafe-swiftshader'] });
  afterFile(() => browser.close());
  const page = await browser.newPage({ baseURL: origin, viewport: { width: 1280, height: 800 } });
  page.setDefaultTimeout(60_000);
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('dialog', (dialog) => faults.push(`dialog ${dialog.message()}`) && dialog.dismiss());
  page.on('console', (message) => /Content Security Policy/i.test(message.text()) && faults.push(message.text()));
  page.on(
    'request',
    (request) => /^http/.test(request.url()) && !request.url().startsWith(origin) && faults.push(request.url()),
  );
  return { page, faults };
}

/** Checks the page as it stands with axe, and that it fits a phone. */
export async function expectUsable(page) {
  await page.locator('.loading').first().waitFor({ state: 'detached' });
  await page.evaluate(AXE);
  const { violations } = await page.evaluate('axe.run()');
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`)).toEqual([]);
  const size = page.viewportSize();
  await page.setViewportSize({ width: 360, height: 740 });
  await expect.poll(() => page.evaluate('document.documentElement.scrollWidth'), { timeout: 20_000 }).toBe(360);
  await page.setViewportSize(size);
}
