import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link, useNavigate, useParams } from 'react-router';
import { answer, api } from '../api.js';
import { Card, PageHead } from '../components/layout.js';
import { Empty, Failure, Loaded, Paged } from '../components/states.js';
import { Table } from '../components/Table.js';
import { counted, joined, label, moment } from '../format.js';
import { useChange, usePages } from '../hooks.js';
import { KINDS } from '../kinds.js';
import { NullRates } from '../runs/Report.js';
import { readRun } from '../runs/runs.js';
import { Rejects } from './Rejects.js';

const RUNS_SEARCHED = 10;

export function SourcePage() {
  const { name = '' } = useParams();
  const path = { name };
  const source = useQuery({
    queryKey: ['source', name],
    queryFn: () => answer(api.GET('/v1/admin/sources/{name}', { params: { path } })),
  });
  const rejects = usePages(['rejects', name], (cursor) =>
    answer(api.GET('/v1/admin/sources/{name}/rejects', { params: { path, query: { cursor } } })),
  );
  return (
    <Loaded query={source}>
      {({ kind, preset, trust, records, mapping, loads }) => (
        <>
          <PageHead
            title={name}
            detail={joined([
              KINDS[kind].many,
              preset,
              `trust ${trust}`,
              counted(records, 'record'),
              `key: ${mapping.key ?? 'a hash of the row'}`,
            ])}
          >
            <Remove name={name} />
          </PageHead>
          <div className="columns">
            <Card title="Mapping">
              <Table
                name="Fields"
                rows={[
                  ...Object.entries(mapping.columns).map(([field, columns]) => [field, columns.join(' + ')]),
                  ...Object.entries(mapping.constants).map(([field, value]) => [field, `always “${value}”`]),
                ]}
                columns={{ Field: ([field]) => label(field), Column: ([, from]) => from }}
              />
              {mapping.unmapped.length > 0 && <p className="quiet">Kept but not used: {mapping.unmapped.join(', ')}</p>}
            </Card>
            <LatestNullRates name={name} />
          </div>
          <Card title="Loads">
            <Table
              name="Latest loads"
              rows={loads}
              columns={{
                When: ({ loaded_at }) => moment(loaded_at),
                Files: ({ files, mode }) => joined([files.join(', '), mode]),
                Rows: ({ rows }) => rows,
                Added: ({ added }) => added,
                Retired: ({ retired }) => retired,
                Rejected: ({ rejected }) => rejected,
                By: ({ importer }) => importer,
              }}
            />
          </Card>
          <Card title="Rejects">
            <Paged query={rejects} empty="Every row could be read.">
              {(rows) => <Rejects rejects={rows} />}
            </Paged>
          </Card>
        </>
      )}
    </Loaded>
  );
}

function LatestNullRates({ name }: { name: string }) {
  const latest = useQuery({
    queryKey: ['null rates', name],
    queryFn: async () => {
      const { data } = await answer(
        api.GET('/v1/admin/runs', { params: { query: { status: 'succeeded', limit: RUNS_SEARCHED } } }),
      );
      for (const { id } of data) {
        const source = (await readRun(id)).report?.sources.find((one) => one.source === name && one.rows_handled > 0);
        if (source) return { id, source };
      }
      return null;
    },
  });
  return (
    <Card title="Null rates">
      <Loaded query={latest}>
        {(found) =>
          found ? (
            <>
              <p className="quiet">
                Of the {counted(found.source.rows_handled, 'row')} that{' '}
                <Link to={`/runs/${found.id}`}>run {found.id}</Link> handled.
              </p>
              <NullRates source={found.source} />
            </>
          ) : (
            <Empty>No recent run has handled these rows.</Empty>
          )
        }
      </Loaded>
    </Card>
  );
}

function Remove({ name }: { name: string }) {
  const navigate = useNavigate();
  const [isAsking, setAsking] = useState(false);
  const removing = useChange(async () => {
    await answer(api.DELETE('/v1/admin/sources/{name}', { params: { path: { name } } }));
    await navigate('/sources');
  });
  if (!isAsking) return <button onClick={() => setAsking(true)}>Remove source…</button>;
  return (
    <>
      <span>The next run stops serving its rows.</span>
      <button className="danger" disabled={removing.isPending} onClick={() => removing.mutate()}>
        Remove
      </button>
      <button onClick={() => setAsking(false)} autoFocus>
        Keep
      </button>
      <Failure error={removing.error} />
    </>
  );
}
