import type { ImportSummary } from '../ingest/load/request.js';
import type { ReadSummary, ShownMapping } from '../ingest/summary.js';
import { counted, withCommas } from '../normalize/thousands.js';

const UNMAPPED_SHOWN = 12;

/** Control characters in a file must not drive the terminal. */
const asLines = (lines: string[]): string => lines.map((line) => line.replace(/\p{Cc}/gu, ' ')).join('\n');

export function describeMapping(source: string, mapping: ShownMapping): string {
  const { kind, preset, key, trust, name_order, columns, constants, unmapped } = mapping;
  const facts = [kind, preset && `preset ${preset}`, `key ${key ?? 'a hash of the row'}`, `trust ${trust}`];
  if ('full_name' in columns) facts.push(`names ${name_order}`);
  const fields = [
    ...Object.entries(columns).map(([field, names]) => [field, `<- ${names.join(' + ')}`]),
    ...Object.entries(constants).map(([field, value]) => [field, `=  ${value}`]),
  ];
  const width = Math.max(...fields.map(([field]) => field.length));
  const more = unmapped.length > UNMAPPED_SHOWN ? ` and ${unmapped.length - UNMAPPED_SHOWN} more` : '';
  return asLines([
    `${source}: ${facts.filter(Boolean).join(', ')}`,
    ...fields.map(([field, from]) => `  ${field.padEnd(width)} ${from}`),
    ...(unmapped.length > 0 ? [`  not mapped: ${unmapped.slice(0, UNMAPPED_SHOWN).join(', ')}${more}`] : []),
  ]);
}

const problemLines = ({ warnings, first_rejects }: ReadSummary): string[] => [
  ...warnings.map((warning) => `  warning: ${warning}`),
  ...first_rejects.map(({ file, line, reason }) => `  rejected: ${file} line ${line}: ${reason}`),
];

function countsOf({ rows, records, rejected }: ReadSummary): string {
  const collapsed = records < rows ? `, collapsed to ${counted(records, 'record')}` : '';
  return `${counted(rows, 'row')} read${collapsed}, ${withCommas(rejected)} rejected`;
}

export const describeReading = (summary: ReadSummary): string =>
  `${describeMapping(summary.source, summary.mapping)}\n${asLines([`  ${countsOf(summary)}`, ...problemLines(summary)])}`;

export function describeImport(summary: ImportSummary): string {
  const changes = (['added', 'updated', 'unchanged', 'retired', 'kept_verified'] as const)
    .filter((change) => summary[change] > 0 || change === 'added')
    .map((change) => `${withCommas(summary[change])} ${change.replace('_', ' as ')}`);
  const lines =
    summary.status === 'loaded'
      ? [`  ${countsOf(summary)}; ${changes.join(', ')}`, ...problemLines(summary)]
      : ['  Already loaded; its rows are unchanged.'];
  if (summary.rejected > 0 && !summary.dry_run)
    lines.push(`  See all rejects: namesake source rejects ${summary.source}`);
  if (summary.config_changed) lines.push('  Its settings changed, so the next run conforms all its rows again.');
  if (summary.dry_run) lines.push('  Dry run: nothing was stored.');
  return `${describeMapping(summary.source, summary.mapping)}\n${asLines(lines)}`;
}
