import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { answer, api, type Schemas } from '../api.js';
import { EntityLink } from '../components/badges.js';
import { Choice } from '../components/Field.js';
import { Card, PageHead } from '../components/layout.js';
import { SideBySide } from '../components/SideBySide.js';
import { Empty, Failure, Loaded } from '../components/states.js';
import { Waterfall } from '../components/Waterfall.js';
import { recordName, referenceTo } from '../entity/entity.js';
import { undoDecision } from '../entity/stewarding.js';
import { joined, label, percent } from '../format.js';
import { useChange, useKeys } from '../hooks.js';
import { KIND_NAMES, KINDS, type Kind } from '../kinds.js';

type Item = Schemas['ReviewItem'];

const KIND_CHOICES = [['', 'Every kind'] as const, ...KIND_NAMES.map((kind) => [kind, KINDS[kind].many] as const)];
const REASONS: Partial<Record<string, string>> = {
  review_band: 'Likely, but not likely enough to join',
  ambiguous: 'One of these fits several entities',
  low_trust: 'A low-trust record that nearly fits',
  key_conflict: 'They share a key, but their names conflict',
};

export function ReviewPage() {
  const [kind, setKind] = useState<Kind | ''>('');
  const [decided, setDecided] = useState<{ id: number; said: string }[]>([]);
  const [said, setSaid] = useState('');
  const queue = useQuery({
    queryKey: ['review', kind],
    queryFn: ({ signal }) =>
      answer(api.GET('/v1/admin/review', { params: { query: { kind: kind || undefined, limit: 1 } }, signal })),
    // The pair must not change under a steward who is about to press a key.
    refetchOnWindowFocus: false,
  });
  const item = queue.data?.data.at(0);
  const change = useChange((act: () => Promise<string>) => act().then(setSaid));

  const judge = (pair: Item, verdict: 'same' | 'different') => async () => {
    const records = pair.records.map((record) => ({ ...referenceTo(record), record_id: record.record_id }));
    const { id } = await answer(api.POST('/v1/admin/decisions', { body: { kind: pair.kind, verdict, records } }));
    const text = `${pair.records.map((record) => record.name).join(' and ')}: ${verdict}.`;
    setDecided([...decided, { id, said: text }]);
    return text;
  };
  const skip =
    ({ id }: Item) =>
    async () => {
      await answer(api.POST('/v1/admin/review/{id}/skip', { params: { path: { id } } }));
      return 'Skipped. It comes back at the end.';
    };
  const undo = (last: (typeof decided)[number]) => async () => {
    await undoDecision(last.id);
    setDecided(decided.slice(0, -1));
    return `Undone: ${last.said}`;
  };
  const last = decided.at(-1);
  const actions = [
    { key: 's', text: 'Same', act: item && judge(item, 'same') },
    { key: 'd', text: 'Different', act: item && judge(item, 'different') },
    { key: 'k', text: 'Skip', act: item && skip(item) },
    { key: 'u', text: 'Undo', act: last && undo(last) },
  ].map(({ act, ...action }) => ({ ...action, run: act && !change.isPending ? () => change.mutate(act) : undefined }));
  useKeys(Object.fromEntries(actions.map(({ key, run }) => [key, run])));

  return (
    <>
      <PageHead
        title="Review"
        detail="Doubtful pairs, most useful first. A decision takes effect at once, and binds later runs."
      >
        <Choice label="Kind" value={kind} options={KIND_CHOICES} onChange={(value) => setKind(value as Kind | '')} />
      </PageHead>
      <div className="row sticky toolbar">
        {actions.map(({ key, text, run }) => (
          <button key={key} disabled={!run} onClick={run} aria-keyshortcuts={key}>
            {text} <kbd aria-hidden>{key.toUpperCase()}</kbd>
          </button>
        ))}
        <span className="quiet" role="status">
          {said}
        </span>
      </div>
      <Failure error={change.error} />
      <Loaded query={queue}>
        {() => (item ? <Pair item={item} /> : <Empty>Nothing is waiting for review.</Empty>)}
      </Loaded>
    </>
  );
}

function Pair({ item: { kind, records, probability, reason, evidence } }: { item: Item }) {
  return (
    <div className="columns">
      <Card
        title={`The same ${kind}?`}
        actions={<span className="quiet">{joined([percent(probability), REASONS[reason] ?? label(reason)])}</span>}
      >
        <SideBySide
          records={records}
          markDifferences
          heading={(record) => (
            <div className="record-head">
              <EntityLink id={record.id}>{record.name}</EntityLink>
              <small className="quiet">{recordName(record)}</small>
            </div>
          )}
        />
      </Card>
      {evidence && (
        <Card title="Evidence">
          {evidence.stopped_by && (
            <p className="notice warn">A rule keeps them apart: {evidence.stopped_by.replaceAll('_', ' ')}.</p>
          )}
          <Waterfall evidence={evidence} />
        </Card>
      )}
    </div>
  );
}
