import { useState } from 'react';
import { answer, api } from '../api.js';
import { TrustBadge } from '../components/badges.js';
import { Card } from '../components/layout.js';
import { SideBySide } from '../components/SideBySide.js';
import { Paged } from '../components/states.js';
import { counted, joined, label, percent } from '../format.js';
import { usePages } from '../hooks.js';
import { kindOfId, routeOf } from '../kinds.js';
import { useIsAdmin } from '../session.js';
import { recordName, referenceTo, type Entity, type SourceRecord } from './entity.js';
import type { Stewarding } from './stewarding.js';

const keyOf = (record: SourceRecord): string => JSON.stringify(referenceTo(record));

export function SourceRecords({
  entity: { id, record_count },
  stewarding,
}: {
  entity: Entity;
  stewarding: Stewarding;
}) {
  const [chosen, setChosen] = useState<string[]>([]);
  const [isRaw, setRaw] = useState(false);
  const canSplit = useIsAdmin() && record_count > 1;
  const records = usePages(['records', id], (cursor, signal) =>
    answer(api.GET(routeOf(kindOfId(id), '/{id}/records'), { params: { path: { id }, query: { cursor } }, signal })),
  );
  const toggle = (key: string) =>
    setChosen(chosen.includes(key) ? chosen.filter((other) => other !== key) : [...chosen, key]);
  const split = () => {
    const body = { records: chosen.map((key) => JSON.parse(key) as ReturnType<typeof referenceTo>) };
    stewarding.decide(`${counted(chosen.length, 'record')} split off.`, () =>
      answer(api.POST('/v1/admin/entities/{id}/split', { params: { path: { id } }, body })),
    );
  };
  const heading = (record: SourceRecord) => (
    <div className="record-head">
      <label className="check" title={record.source_pk}>
        {canSplit && (
          <input type="checkbox" checked={chosen.includes(keyOf(record))} onChange={() => toggle(keyOf(record))} />
        )}
        {recordName(record)}
      </label>
      <small className="quiet">
        {record_count > 1 && joined([label(record.match_method), percent(record.match_probability)])}
      </small>
      <TrustBadge of={record} />
    </div>
  );
  return (
    <Card
      title="Source records"
      actions={
        <>
          <button aria-pressed={isRaw} onClick={() => setRaw(!isRaw)}>
            Raw rows
          </button>
          {canSplit && (
            <button
              disabled={stewarding.isBusy || chosen.length === 0 || chosen.length === record_count}
              onClick={split}
            >
              Split off the ticked
            </button>
          )}
        </>
      }
    >
      <Paged query={records} empty="No records.">
        {(rows) => (
          <SideBySide
            records={rows.map((row) => ({ ...row, fields: (isRaw && row.raw) || row.fields }))}
            heading={heading}
          />
        )}
      </Paged>
    </Card>
  );
}
