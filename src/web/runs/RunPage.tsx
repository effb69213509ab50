import { useQuery } from '@tanstack/react-query';
import { useParams } from 'react-router';
import { answer, api } from '../api.js';
import { PageHead } from '../components/layout.js';
import { Failure, Loaded } from '../components/states.js';
import { joined, label, moment } from '../format.js';
import { useChange } from '../hooks.js';
import { Report } from './Report.js';
import { durationOf, extentOf, isUnderWay, readRun, RunStatus } from './runs.js';

export function RunPage() {
  const id = Number(useParams().id);
  const query = useQuery({
    queryKey: ['run', id],
    queryFn: () => readRun(id),
    refetchInterval: ({ state }) => (state.data && isUnderWay(state.data) ? 500 : false),
  });
  const acting = useChange((action: 'cancel' | 'approve') =>
    answer(api.POST(`/v1/admin/runs/{id}/${action}`, { params: { path: { id } } })),
  );
  return (
    <Loaded query={query}>
      {(run) => (
        <>
          <PageHead
            title={`Run ${id}`}
            detail={
              <>
                <span role="status">
                  <RunStatus run={run} />
                </span>
                {joined([
                  extentOf(run),
                  `${moment(run.created_at)} by ${run.requested_by}`,
                  durationOf(run),
                  run.approved_by && `approved by ${run.approved_by}`,
                ])}
              </>
            }
          >
            <fieldset className="row" disabled={acting.isPending}>
              {run.status === 'held' && (
                <button className="primary" onClick={() => acting.mutate('approve')}>
                  Approve and serve
                </button>
              )}
              {(isUnderWay(run) || run.status === 'held') && (
                <button onClick={() => acting.mutate('cancel')}>Cancel run</button>
              )}
            </fieldset>
          </PageHead>
          <Failure error={acting.error} />
          {run.reason && (
            <p className={`notice ${run.status === 'failed' ? 'bad' : 'warn'}`}>
              {run.status === 'held' ? `Held, because ${run.reason}. Nothing that is served has changed.` : run.reason}
            </p>
          )}
          {run.dry_run &&
            run.report?.hold_reasons.map((reason) => (
              <p key={reason} className="notice warn">
                A real run would be held, because {reason}.
              </p>
            ))}
          {isUnderWay(run) && (
            <label className="field card">
              <span>{run.stage ? label(run.stage) : 'Waiting for a worker'}</span>
              <progress value={run.progress} />
            </label>
          )}
          {run.report && <Report report={run.report} />}
        </>
      )}
    </Loaded>
  );
}
