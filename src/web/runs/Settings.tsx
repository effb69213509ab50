import { useQuery } from '@tanstack/react-query';
import { answer, api, type Schemas } from '../api.js';
import { Check, Field } from '../components/Field.js';
import { Card } from '../components/layout.js';
import { Failure, Loaded } from '../components/states.js';
import { useChange } from '../hooks.js';

type Values = Schemas['Settings'];

const NUMBERS = {
  match_threshold: 'Match threshold',
  rule_threshold: 'Threshold for rules',
  review_threshold: 'Review from',
  hold_regrouped_share: 'Hold past this share merged or split',
  hold_retired_share: 'Hold past this share retired',
  hold_cluster_names: 'Hold at this many names in one entity',
} as const;

const RULE = /^(\w+)\.(\w+)\s*:(.*)$/;

const rulesText = (rules: Values['golden_rules']): string =>
  Object.entries(rules)
    .flatMap(([kind, fields]) =>
      Object.entries(fields ?? {}).map(([field, sources]) => `${kind}.${field}: ${sources.join(', ')}`),
    )
    .join('\n');

function readRules(text: string): Values['golden_rules'] {
  const rules: Record<string, Record<string, string[]>> = {};
  for (const line of text.split('\n').filter((each) => each.trim())) {
    const [, kind, field, sources] = RULE.exec(line.trim()) ?? [];
    if (!kind) throw new Error(`“${line}” is not a rule. Write it like “person.phone: crm, voters”.`);
    rules[kind] = {
      ...rules[kind],
      [field]: sources
        .split(',')
        .map((source) => source.trim())
        .filter(Boolean),
    };
  }
  return rules;
}

export function Settings() {
  const settings = useQuery({ queryKey: ['settings'], queryFn: () => answer(api.GET('/v1/admin/settings')) });
  const saving = useChange(async (form: FormData) => {
    const numbers = Object.fromEntries(Object.keys(NUMBERS).map((name) => [name, Number(form.get(name))]));
    const body = {
      ...numbers,
      auto_match: form.has('auto_match'),
      golden_rules: readRules(String(form.get('golden_rules'))),
    };
    return answer(api.PATCH('/v1/admin/settings', { body }));
  });
  return (
    <Card title="Settings">
      <Loaded query={settings}>
        {(values) => (
          <form
            className="stack"
            onChange={() => saving.reset()}
            onSubmit={(event) => {
              event.preventDefault();
              saving.mutate(new FormData(event.currentTarget));
            }}
          >
            <div className="fields">
              {(Object.keys(NUMBERS) as (keyof typeof NUMBERS)[]).map((name) => (
                <Field key={name} label={NUMBERS[name]}>
                  <input name={name} type="number" step="any" min={0} required defaultValue={values[name]} />
                </Field>
              ))}
            </div>
            <Check name="auto_match" label="Join likely matches without review" checked={values.auto_match} />
            <Field
              label="Golden rules"
              hint="One a line, best source first, such as “person.phone: crm, voters”. Other fields are automatic."
            >
              <textarea name="golden_rules" rows={2} defaultValue={rulesText(values.golden_rules)} />
            </Field>
            <Failure error={saving.error} />
            <div className="row">
              <button disabled={saving.isPending}>Save settings</button>
              <span className="quiet" role="status">
                {saving.isSuccess && 'Saved. The next run applies them.'}
              </span>
            </div>
          </form>
        )}
      </Loaded>
    </Card>
  );
}
