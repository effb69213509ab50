import { useQuery } from '@tanstack/react-query';
import { answer, api } from '../api.js';
import { Check, Field } from '../components/Field.js';
import { Card } from '../components/layout.js';
import { Failure, Loaded } from '../components/states.js';
import { moment } from '../format.js';
import { useChange } from '../hooks.js';

export function Schedule() {
  const query = useQuery({ queryKey: ['schedule'], queryFn: () => answer(api.GET('/v1/admin/schedule')) });
  const saving = useChange((form: FormData | null) => {
    if (!form) return answer(api.DELETE('/v1/admin/schedule'));
    const body = { cron: String(form.get('cron')), timezone: String(form.get('timezone')), full: form.has('full') };
    return answer(api.PUT('/v1/admin/schedule', { body }));
  });
  return (
    <Card title="Schedule">
      <Loaded query={query}>
        {({ schedule }) => (
          <form
            key={schedule?.cron}
            className="stack"
            onSubmit={(event) => {
              event.preventDefault();
              saving.mutate(new FormData(event.currentTarget));
            }}
          >
            <p className="quiet" role="status">
              {schedule ? `The next run is at ${moment(schedule.next_run_at)}.` : 'Runs start only when asked for.'}
            </p>
            <div className="fields">
              <Field label="Cron expression">
                <input name="cron" required placeholder="0 3 * * *" defaultValue={schedule?.cron} />
              </Field>
              <Field label="Time zone">
                <input
                  name="timezone"
                  required
                  defaultValue={schedule?.timezone ?? Intl.DateTimeFormat().resolvedOptions().timeZone}
                />
              </Field>
            </div>
            <Check name="full" label="Train again each time" checked={schedule?.full} />
            <Failure error={saving.error} />
            <fieldset className="row" disabled={saving.isPending}>
              <button>Save schedule</button>
              {schedule && (
                <button type="button" onClick={() => saving.mutate(null)}>
                  Turn off
                </button>
              )}
            </fieldset>
          </form>
        )}
      </Loaded>
    </Card>
  );
}
