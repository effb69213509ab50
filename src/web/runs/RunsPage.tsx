import { Link } from 'react-router';
import { answer, api } from '../api.js';
import { Check } from '../components/Field.js';
import { Card, PageHead } from '../components/layout.js';
import { Failure, Paged } from '../components/states.js';
import { Table } from '../components/Table.js';
import { moment, percent } from '../format.js';
import { usePages } from '../hooks.js';
import { durationOf, extentOf, RunStatus, useStartRun } from './runs.js';
import { Schedule } from './Schedule.js';
import { Settings } from './Settings.js';

export function RunsPage() {
  const starting = useStartRun();
  const runs = usePages(
    ['runs'],
    (cursor) => answer(api.GET('/v1/admin/runs', { params: { query: { cursor, limit: 10 } } })),
    {
      refetchInterval: 2000,
    },
  );
  return (
    <>
      <PageHead title="Runs" detail="A run resolves what has changed, and serves all of its result at once.">
        <form
          className="row"
          action={(form) => starting.mutate({ full: form.has('full'), dry_run: form.has('dry_run') })}
        >
          <Check name="full" label="Full, with training" />
          <Check name="dry_run" label="Dry run" />
          <button className="primary" disabled={starting.isPending}>
            Start a run
          </button>
        </form>
      </PageHead>
      <Failure error={starting.error} />
      <Card title="Latest runs">
        <Paged query={runs} empty="There have been no runs.">
          {(rows) => (
            <Table
              name="Runs"
              rows={rows}
              columns={{
                Run: ({ id }) => <Link to={`/runs/${id}`}>Run {id}</Link>,
                Status: (run) => <RunStatus run={run} />,
                Extent: extentOf,
                Asked: ({ created_at }) => moment(created_at),
                By: ({ requested_by }) => requested_by,
                Took: (run) =>
                  run.status === 'running' ? `${run.stage ?? 'starting'}, ${percent(run.progress)}` : durationOf(run),
              }}
            />
          )}
        </Paged>
      </Card>
      <div className="columns">
        <Settings />
        <Schedule />
      </div>
    </>
  );
}
