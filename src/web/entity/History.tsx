import { answer, api } from '../api.js';
import { EntityLink } from '../components/badges.js';
import { Card } from '../components/layout.js';
import { Paged } from '../components/states.js';
import { Table } from '../components/Table.js';
import { joined, label, moment } from '../format.js';
import { usePages } from '../hooks.js';
import { kindOfId, routeOf } from '../kinds.js';
import { useIsAdmin } from '../session.js';
import { recordName } from './entity.js';
import type { Stewarding } from './stewarding.js';

export function History({ id, stewarding }: { id: string; stewarding: Stewarding }) {
  const isAdmin = useIsAdmin();
  const history = usePages(['history', id], (cursor, signal) =>
    answer(
      api.GET(routeOf(kindOfId(id), '/{id}/history'), {
        params: { path: { id }, query: { cursor, limit: 10 } },
        signal,
      }),
    ),
  );
  return (
    <div className="columns">
      <Card title="History">
        <Paged query={history} empty="No history.">
          {(rows) => (
            <Table
              name="Events"
              rows={rows}
              columns={{
                When: ({ at }) => moment(at),
                Record: recordName,
                Event: ({ event, related_id }) => (
                  <>
                    {label(event)} {related_id && (event === 'left' ? 'for ' : 'from ')}
                    {related_id && <EntityLink id={related_id} />}
                  </>
                ),
                By: ({ run_id, actor }) => (run_id ? `Run ${run_id}` : actor),
              }}
            />
          )}
        </Paged>
      </Card>
      {isAdmin && <Decisions id={id} stewarding={stewarding} />}
    </div>
  );
}

function Decisions({ id, stewarding }: { id: string; stewarding: Stewarding }) {
  const decisions = usePages(['decisions', id], (cursor, signal) =>
    answer(api.GET('/v1/admin/decisions', { params: { query: { entity_id: id, cursor, limit: 10 } }, signal })),
  );
  return (
    <Card title="Stewards’ decisions">
      <Paged query={decisions} empty="Nobody has decided anything here.">
        {(rows) => (
          <Table
            name="Decisions"
            rows={rows}
            columns={{
              When: ({ decided_at }) => moment(decided_at),
              Decision: ({ action, field, note }) => joined([label(action), field, note]),
              By: ({ decided_by }) => decided_by,
              State: (decision) =>
                decision.undone_at ? (
                  <span className="quiet">Undone by {decision.undone_by}</span>
                ) : (
                  <button className="link" disabled={stewarding.isBusy} onClick={() => stewarding.undo(decision.id)}>
                    Undo this {decision.action}
                  </button>
                ),
            }}
          />
        )}
      </Paged>
    </Card>
  );
}
