import type { Run } from '../jobs/runs.js';
import type { RunReport } from '../pipeline/report.js';
import { formatTable } from './output.js';

const percent = (share: number) => `${share > 0 && share < 0.01 ? '<1' : Math.floor(100 * share)}%`;

function nullRates({ sources }: RunReport): string[] {
  return sources.flatMap(({ source, kinds }) =>
    kinds
      .filter(({ mentions, null_rates }) => mentions > 0 && Object.keys(null_rates).length > 0)
      .map(({ kind, null_rates }) => {
        const rates = Object.entries(null_rates).map(([key, rate]) => `${key} ${percent(rate)}`);
        return `  ${source} (${kind}): ${rates.join(', ')}`;
      }),
  );
}

function headline({ id, status, dry_run, reason, started_at, finished_at }: Run): string {
  const took = started_at && finished_at ? ` in ${((+finished_at - +started_at) / 1000).toFixed(1)} s` : '';
  if (status === 'succeeded')
    return `Run ${id} succeeded${took}${dry_run ? '; it was a dry run, and published nothing' : ''}.`;
  if (status !== 'held') return `Run ${id}: ${status}${reason ? `. ${reason}` : ''}`;
  return `Run ${id} is held, and published nothing: ${reason}\nTo publish it: namesake runs approve ${id}`;
}

/** A run and its report, for a person to read. */
export function describeRun(run: Run): string {
  const report = run.report as RunReport | null;
  if (!report) return headline(run);
  const sources = report.sources.map(({ source, rows, rows_handled, rows_unnamed }) => ({
    source,
    rows,
    handled: rows_handled,
    unnamed: rows_unnamed,
  }));
  const kinds = report.kinds.map(
    ({
      kind,
      whole_because,
      mentions,
      entities,
      created,
      updated,
      merged,
      split,
      retired,
      duplicates,
      review,
      conflicts,
    }) => ({
      kind,
      scope: whole_because ? 'all' : 'changes',
      ...{ mentions, entities, created, updated, merged, split, retired, duplicates, review, conflicts },
    }),
  );
  const rates = nullRates(report);
  const warnings = [
    ...report.kinds.flatMap(({ kind, warnings }) => warnings.map((warning) => `Warning (${kind}): ${warning}`)),
    ...(run.dry_run ? report.hold_reasons.map((reason) => `It would be held: ${reason}`) : []),
  ];
  const nothing =
    sources.length > 0
      ? 'Nothing has changed since the last run.'
      : 'There is no data; `namesake import FILE` loads some.';
  return [
    formatTable(sources),
    rates.length > 0 && ['Null rates', ...rates].join('\n'),
    formatTable(kinds) || nothing,
    warnings.join('\n'),
    headline(run),
  ]
    .filter(Boolean)
    .join('\n\n');
}
