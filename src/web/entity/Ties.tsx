import type { ReactNode } from 'react';
import { answer, api } from '../api.js';
import { EntityLink, TrustBadge, type Trusted } from '../components/badges.js';
import { Card } from '../components/layout.js';
import { Paged } from '../components/states.js';
import { joined, label } from '../format.js';
import { usePages } from '../hooks.js';
import { kindOfId } from '../kinds.js';
import { useSession } from '../session.js';
import type { Entity } from './entity.js';

export interface Tie extends Partial<Trusted> {
  id: string;
  name: string;
  detail: string;
}

/** Someone who both owns a house and lives in it is listed once, with both roles. */
function onceEach(ties: readonly Tie[]): Tie[] {
  const byId = new Map<string, Tie>();
  for (const tie of ties) byId.set(tie.id, { ...tie, detail: joined([byId.get(tie.id)?.detail, tie.detail], '; ') });
  return [...byId.values()];
}

export const TieList = ({ ties }: { ties: readonly Tie[] }) => (
  <ul className="ties">
    {onceEach(ties).map(({ id, name, detail, trust_tier, verified_at }) => (
      <li key={id}>
        <span>
          <EntityLink id={id}>{name}</EntityLink> <small className="quiet">{detail}</small>
        </span>
        {trust_tier && <TrustBadge of={{ trust_tier, verified_at }} />}
      </li>
    ))}
  </ul>
);

interface Related extends Trusted {
  id: string;
  full_name: string;
  role?: string;
  relationship?: string;
  title?: string | null;
  year?: number | null;
}

const related = (all: readonly Related[]): Tie[] =>
  all.map((one) => ({
    ...one,
    name: one.full_name,
    detail: joined([label(one.relationship ?? one.role ?? ''), one.title, one.year]),
  }));

/** What an entity's detail ties it to, under each heading. */
export function tiesOf(entity: Entity): [string, Tie[]][] {
  const ties: Record<string, Tie[] | false> = {
    Addresses:
      'addresses' in entity &&
      entity.addresses.map(({ id, full_address, role }) => ({ id, name: full_address, detail: label(role) })),
    People: ('people' in entity && related(entity.people)) || ('persons' in entity && related(entity.persons)),
    Organizations: 'organizations' in entity && related(entity.organizations),
    Jurisdictions:
      'jurisdictions' in entity &&
      entity.jurisdictions.map(({ id, name, type }) => ({ id, name, detail: label(type ?? '') })),
    'Other units in the building':
      'other_units' in entity &&
      entity.other_units.map(({ id, full_address }) => ({ id, name: full_address, detail: '' })),
  };
  return Object.entries(ties).filter((entry): entry is [string, Tie[]] => entry[1] !== false && entry[1].length > 0);
}

export function Ties({ entity }: { entity: Entity }): ReactNode {
  const hasKey = useSession().role !== 'anonymous';
  return (
    <>
      {tiesOf(entity).map(([title, ties]) => (
        <Card key={title} title={title}>
          <TieList ties={ties} />
        </Card>
      ))}
      {hasKey && kindOfId(entity.id) === 'jurisdiction' && (
        <>
          <Within id={entity.id} title="People" plural="persons" />
          <Within id={entity.id} title="Organizations" plural="organizations" />
        </>
      )}
    </>
  );
}

function Within({ id, title, plural }: { id: string; title: string; plural: 'persons' | 'organizations' }) {
  const members = usePages(['within', id, plural], (cursor, signal) =>
    answer(
      api.GET(`/v1/jurisdictions/{id}/${plural}`, { params: { path: { id }, query: { cursor, limit: 8 } }, signal }),
    ),
  );
  return (
    <Card title={title}>
      <Paged query={members} empty="None are known here.">
        {(rows) => <TieList ties={rows.map(({ entity }) => ({ ...entity, detail: '' }))} />}
      </Paged>
    </Card>
  );
}
