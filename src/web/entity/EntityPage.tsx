import { useState } from 'react';
import { Link, useParams } from 'react-router';
import { answer, api } from '../api.js';
import { isDoubtful, TrustBadge } from '../components/badges.js';
import { Card, PageHead } from '../components/layout.js';
import { Loaded } from '../components/states.js';
import { counted, joined, moment, percent } from '../format.js';
import { kindOfId, KINDS } from '../kinds.js';
import { Finder } from '../search/Finder.js';
import type { Hit } from '../search/hits.js';
import { useIsAdmin, useSession } from '../session.js';
import { useEntity, type Entity } from './entity.js';
import { GoldenRecord } from './GoldenRecord.js';
import { History } from './History.js';
import { Links } from './Links.js';
import { Meetings } from './Meetings.js';
import { SourceRecords } from './SourceRecords.js';
import { useStewarding, type Stewarding } from './stewarding.js';
import { Ties } from './Ties.js';

export function EntityPage() {
  const { id = '' } = useParams();
  return <EntityView key={id} id={id} />;
}

function EntityView({ id }: { id: string }) {
  const query = useEntity(id);
  const stewarding = useStewarding();
  const hasKey = useSession().role !== 'anonymous';
  const kind = kindOfId(id);
  return (
    <>
      {query.error && <PageHead title={`${KINDS[kind].one} ${id}`} />}
      <div className="sticky">{stewarding.outcome}</div>
      <Loaded query={query}>
        {(entity) => (
          <>
            <Head entity={entity} stewarding={stewarding} />
            {entity.id !== id.toUpperCase() && (
              <p className="notice info">{id.toUpperCase()} was merged into this one.</p>
            )}
            {isDoubtful(entity) && (
              <p className="notice warn">
                This comes only from AI extraction or another low-trust source, and nobody has verified it. It may be
                wrong or made up.
              </p>
            )}
            <div className="columns wide-first">
              <GoldenRecord entity={entity} stewarding={stewarding} />
              <div className="stack">
                <Ties entity={entity} />
                {hasKey && kind !== 'address' && <Meetings id={entity.id} />}
              </div>
            </div>
            {hasKey && (
              <>
                <SourceRecords key={entity.record_count} entity={entity} stewarding={stewarding} />
                {entity.sources.length > 1 && kind !== 'address' && kind !== 'meeting' && <Links entity={entity} />}
                <History id={entity.id} stewarding={stewarding} />
              </>
            )}
          </>
        )}
      </Loaded>
    </>
  );
}

function Head({ entity, stewarding }: { entity: Entity; stewarding: Stewarding }) {
  const { id, source_count, record_count, completeness, verified_at, verified_by } = entity;
  const [isMerging, setMerging] = useState(false);
  const isAdmin = useIsAdmin();
  const kind = kindOfId(id);
  const params = { path: { id } };
  const facts = joined([
    `${counted(record_count, 'record')} from ${counted(source_count, 'source')}`,
    `${percent(completeness)} complete`,
    verified_at && `verified ${moment(verified_at)}${verified_by ? ` by ${verified_by}` : ''}`,
  ]);
  const mark = (said: string, action: 'verify' | 'suppress') =>
    stewarding.decide(said, () => answer(api.POST(`/v1/admin/entities/{id}/${action}`, { params, body: {} })));
  const merge = (other: Hit) => {
    setMerging(false);
    const body = { ids: [other.id] };
    stewarding.decide(`Merged with ${other.name}.`, () =>
      answer(api.POST('/v1/admin/entities/{id}/merge', { params, body })),
    );
  };
  return (
    <>
      <PageHead
        title={entity.full_name || '(No name)'}
        detail={
          <>
            <span>
              {KINDS[kind].one} <code>{id}</code>
            </span>
            <TrustBadge of={entity} />
            <span>{facts}</span>
          </>
        }
      >
        {'approximate' in entity && entity.lat !== null && (
          <Link to={`/map?address=${id}#17/${entity.lat}/${entity.lon}`}>Show on the map</Link>
        )}
        {isAdmin && (
          <fieldset className="row" disabled={stewarding.isBusy}>
            {!verified_at && <button onClick={() => mark('Marked as verified.', 'verify')}>Verify</button>}
            <button aria-expanded={isMerging} onClick={() => setMerging(!isMerging)}>
              Merge with…
            </button>
            {(kind === 'person' || kind === 'address') && (
              <button onClick={() => mark('Suppressed: it is no longer served.', 'suppress')}>Suppress</button>
            )}
          </fieldset>
        )}
      </PageHead>
      {isMerging && <MergeWith entity={entity} onMerge={merge} />}
    </>
  );
}

function MergeWith({ entity, onMerge }: { entity: Entity; onMerge: (other: Hit) => void }) {
  const [q, setText] = useState(entity.full_name);
  const [other, setOther] = useState<Hit>();
  const kind = kindOfId(entity.id);
  return (
    <Card title="Merge">
      {other ? (
        <p className="row">
          Make this and {joined([other.name, other.detail, other.id])} one {kind}? The older id stays.
          <button className="primary" onClick={() => onMerge(other)} autoFocus>
            Merge
          </button>
          <button onClick={() => setOther(undefined)}>Back</button>
        </p>
      ) : (
        <Finder
          label={`Find the other ${kind}`}
          filters={{ q, kind }}
          without={entity.id}
          onText={setText}
          onChoose={setOther}
          autoFocus
        />
      )}
    </Card>
  );
}
