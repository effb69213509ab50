import { useState } from 'react';
import { answer, api, type Schemas } from '../api.js';
import { Failure } from '../components/states.js';
import { useChange } from '../hooks.js';

export type Decision = Schemas['Decision'];

export const undoDecision = (id: number) =>
  answer(api.POST('/v1/admin/decisions/{id}/undo', { params: { path: { id } } }));

/** A steward's actions on one page: one at a time, each followed by the offer to undo it. */
export function useStewarding() {
  const [last, setLast] = useState<{ said: string; decision?: Decision }>();
  const change = useChange(async ({ said, act }: { said: string; act: () => Promise<Decision> }) => {
    const decision = await act();
    setLast({ said, decision: decision.undone_at ? undefined : decision });
  });
  const decide = (said: string, act: () => Promise<Decision>) => change.mutate({ said, act });
  const undo = (id: number) => decide('Undone.', () => undoDecision(id));
  const { decision } = last ?? {};
  const outcome = change.error ? (
    <Failure error={change.error} />
  ) : (
    last && (
      <p className="notice good" role="status">
        {last.said}{' '}
        {decision && (
          <button disabled={change.isPending} onClick={() => undo(decision.id)}>
            Undo
          </button>
        )}
      </p>
    )
  );
  return { decide, undo, isBusy: change.isPending, outcome };
}

export type Stewarding = ReturnType<typeof useStewarding>;
