import { useNavigate } from 'react-router';
import { answer, api, type Schemas } from '../api.js';
import { Badge } from '../components/badges.js';
import { joined, label } from '../format.js';
import { useChange } from '../hooks.js';

type Run = Schemas['RunSummary'];

const TONES: Record<Run['status'], string> = {
  queued: 'plain',
  running: 'info',
  succeeded: 'good',
  failed: 'bad',
  cancelled: 'plain',
  held: 'warn',
};

export const isUnderWay = ({ status }: Run): boolean => status === 'queued' || status === 'running';
export const readRun = (id: number) => answer(api.GET('/v1/admin/runs/{id}', { params: { path: { id } } }));
export const RunStatus = ({ run }: { run: Run }) => <Badge tone={TONES[run.status]}>{label(run.status)}</Badge>;
export const extentOf = ({ full, dry_run, kind }: Run): string =>
  joined([full ? 'Full' : 'Ordinary', dry_run && 'dry run', kind]);

export function durationOf({ started_at, finished_at }: Run): string {
  if (!started_at || !finished_at) return '';
  const seconds = (Date.parse(finished_at) - Date.parse(started_at)) / 1000;
  return seconds < 120 ? `${seconds.toFixed(1)} s` : `${Math.round(seconds / 60)} min`;
}

/** Starts a run, and goes to watch it. */
export function useStartRun() {
  const navigate = useNavigate();
  return useChange(async (body: { full?: boolean; dry_run?: boolean }) => {
    const { id } = await answer(api.POST('/v1/admin/runs', { body }));
    await navigate(`/runs/${id}`);
  });
}
