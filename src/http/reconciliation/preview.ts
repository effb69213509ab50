import { createHash } from 'node:crypto';
import { named } from '../../search/reconciliation/vocabulary.js';

const STYLE =
  'body{font:13px/1.4 sans-serif;margin:8px}h1{font-size:15px;margin:0 0 4px}th{text-align:left;color:#555;font-weight:400;padding-right:8px}';
const SHOWN = [
  'type',
  'other_names',
  'address',
  'city',
  'state',
  'birth_year',
  'employer',
  'ein',
  'website',
  'sources',
  'trust_tier',
];

/** The page loads and runs nothing, so any site may frame it. */
export const PREVIEW_POLICY = `default-src 'none'; style-src 'sha256-${createHash('sha256').update(STYLE).digest('base64')}'`;

const escaped = (value: unknown): string =>
  [value]
    .flat()
    .join('; ')
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);

/** The card that OpenRefine shows over a candidate. */
export function previewPage(name: string, golden: Record<string, unknown>): string {
  const rows = SHOWN.filter((column) => escaped(golden[column])).map(
    (column) => `<tr><th>${named(column).name}<td>${escaped(golden[column])}`,
  );
  return `<!doctype html><html lang="en"><meta charset="utf-8"><title>${escaped(name)}</title><style>${STYLE}</style><h1>${escaped(name)}</h1><table>${rows.join('')}</table></html>`;
}
