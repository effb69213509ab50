import type { Schemas } from '../api.js';
import { joined, label } from '../format.js';

type Evidence = Pick<Schemas['Explanation'], 'prior' | 'fields' | 'weight'>;

/** Smaller weights would show as 0.0. */
const LEAST_SHOWN = 0.05;

const signed = (weight: number): string => `${weight < 0 ? '−' : '+'}${Math.abs(weight).toFixed(1)}`;

/** Each field's weight in bits, added to those before it. The line stands at even odds. */
export function Waterfall({ evidence: { prior, fields, weight } }: { evidence: Evidence }) {
  let sum = prior;
  const steps = [
    { name: 'Before any evidence', detail: '', from: 0, to: prior, tone: 'plain' },
    ...fields
      .filter((field) => Math.abs(field.weight) >= LEAST_SHOWN)
      .map((field) => ({
        name: `${label(field.field)}: ${field.level.replaceAll('_', ' ')}`,
        detail: joined([...new Set([field.left, field.right])], ' / '),
        from: sum,
        to: (sum += field.weight),
        tone: field.weight < 0 ? 'against' : 'for',
      })),
    { name: 'Total', detail: '', from: 0, to: weight, tone: 'total' },
  ];
  const least = Math.min(0, ...steps.map((step) => step.to));
  const span = Math.max(1, ...steps.map((step) => step.to)) - least;
  const at = (bits: number) => `${(100 * (bits - least)) / span}%`;
  return (
    <ol className="waterfall" aria-label="Weights in bits">
      {steps.map(({ name, detail, from, to, tone }) => (
        <li key={name}>
          <span>
            {name} {detail && <small className="quiet">{detail}</small>}
          </span>
          <span className="track" aria-hidden>
            <i className="even" style={{ left: at(0) }} />
            <i className={tone} style={{ left: at(Math.min(from, to)), width: at(least + Math.abs(to - from)) }} />
          </span>
          <span className="numeric">{signed(to - from)}</span>
        </li>
      ))}
    </ol>
  );
}
