import { useState } from 'react';
import { answer, api } from '../api.js';
import { Badge } from '../components/badges.js';
import { Card } from '../components/layout.js';
import { Table } from '../components/Table.js';
import { joined, label } from '../format.js';
import { useIsAdmin } from '../session.js';
import { recordName, type Entity } from './entity.js';
import type { Stewarding } from './stewarding.js';

/** Golden fields that span several columns. The others are one column of the same name. */
const SPANS: Partial<Record<string, string[]>> = {
  name: ['full_name'],
  location: ['lat', 'lon'],
  point: ['lat', 'lon'],
  ids: ['geoid', 'fips_code', 'nces_id'],
};

function valueOf(entity: Entity, field: string): string {
  if (field === 'address' && 'full_address' in entity) return entity.full_address;
  const values = entity as unknown as Partial<Record<string, string | number | null>>;
  if (field === 'address') return joined([values.address, values.city, joined([values.state, values.zip5], ' ')], ', ');
  return joined([...new Set((SPANS[field] ?? [field]).map((column) => values[column]))], ', ');
}

export function GoldenRecord({ entity, stewarding }: { entity: Entity; stewarding: Stewarding }) {
  const [editing, setEditing] = useState<string>();
  const isAdmin = useIsAdmin();
  const rows = Object.entries(entity.lineage).map(([field, from]) => ({ field, from, value: valueOf(entity, field) }));
  const pin = (field: string, value: string) => {
    setEditing(undefined);
    const request = { params: { path: { id: entity.id } }, body: { field, value: value || null } };
    stewarding.decide(`${label(field)} pinned.`, () => answer(api.POST('/v1/admin/entities/{id}/pin', request)));
  };
  return (
    <Card title="Golden record">
      <Table<(typeof rows)[number]>
        name="Golden values"
        rows={rows.filter((row) => row.value || row.from.pinned)}
        columns={{
          Field: ({ field }) => <span className="quiet unbroken">{label(field)}</span>,
          Value: ({ field, value }) =>
            editing === field ? (
              <form className="row" action={(form) => pin(field, String(form.get('value')).trim())}>
                <input name="value" defaultValue={value} aria-label={`${label(field)} to pin`} autoFocus />
                <button className="primary">Save pin</button>
              </form>
            ) : (
              value
            ),
          From: ({ from: { pinned, source, source_pk } }) =>
            pinned ? (
              <Badge tone="info">Pinned</Badge>
            ) : (
              source && <span className="quiet unbroken">{recordName({ source, source_pk: source_pk ?? '' })}</span>
            ),
          ...(isAdmin && {
            Action: ({ field }) => (
              <button className="link" onClick={() => setEditing(editing === field ? undefined : field)}>
                {editing === field ? 'Cancel' : 'Pin'} <span className="unseen">{label(field)}</span>
              </button>
            ),
          }),
        }}
      />
      {entity.other_names.length > 0 && (
        <p>
          <span className="quiet">Also known as</span> {entity.other_names.join('; ')}
        </p>
      )}
    </Card>
  );
}
