import { Link } from 'react-router';
import type { Schemas } from '../api.js';
import { Card, Figures } from '../components/layout.js';
import { Empty, Warnings } from '../components/states.js';
import { Table } from '../components/Table.js';
import { label, number, percent } from '../format.js';
import { KINDS } from '../kinds.js';
import { ClusterSizes, MatchWeights, Overlap } from './charts.js';

type RunReport = NonNullable<Schemas['Run']['report']>;

const COUNTS = [
  'mentions',
  'entities',
  'created',
  'updated',
  'merged',
  'split',
  'retired',
  'review',
  'conflicts',
] as const;

export function Report({ report: { kinds, sources } }: { report: RunReport }) {
  return (
    <>
      {kinds.length === 0 && <Empty>Nothing had changed since the run before.</Empty>}
      {kinds.map((kind) => (
        <Card
          key={kind.kind}
          title={KINDS[kind.kind].many}
          actions={
            <span className="quiet">
              {kind.whole_because ? `Every record, since ${kind.whole_because}` : 'Changed records only'}
            </span>
          }
        >
          <Figures figures={Object.fromEntries(COUNTS.map((name) => [label(name), number(kind[name])]))} />
          <Warnings warnings={kind.warnings} />
          <div className="charts">
            {kind.match_weights.length > 0 && <MatchWeights report={kind} />}
            <ClusterSizes report={kind} />
            <Overlap report={kind} />
          </div>
        </Card>
      ))}
      <Card title="Sources">
        <Table
          name="Rows by source"
          rows={sources}
          columns={{
            Source: ({ source }) => <Link to={`/sources/${encodeURIComponent(source)}`}>{source}</Link>,
            Rows: ({ rows }) => rows,
            Handled: ({ rows_handled }) => rows_handled,
            Unnamed: ({ rows_unnamed }) => rows_unnamed,
            'Null rates': (source) =>
              source.kinds.length > 0 && (
                <details>
                  <summary>Show for {source.source}</summary>
                  <NullRates source={source} />
                </details>
              ),
          }}
        />
      </Card>
    </>
  );
}

export const NullRates = ({ source }: { source: RunReport['sources'][number] }) =>
  source.kinds.map(({ kind, null_rates }) => (
    <div key={kind}>
      <h3>{KINDS[kind].many}</h3>
      <ul className="rates">
        {Object.entries(null_rates).map(([name, rate]) => (
          <li key={name}>
            <span>{label(name)}</span>
            <span className="track" aria-hidden>
              <i className="plain" style={{ width: `${100 * rate}%` }} />
            </span>
            <span className="numeric">{percent(rate)}</span>
          </li>
        ))}
      </ul>
    </div>
  ));
