import type { Blocks } from './blocking.js';
import type { Frequencies } from './frequencies.js';
import type { Parameters } from './parameters.js';
import type { Model } from './resolver.js';

/** What blocking found that later records, and users, must know of. */
export type Crowding = Pick<Blocks, 'oversized' | 'unsplitRows'>;

export function modelOf(parameters: Parameters, frequencies: Frequencies, blocks: readonly Crowding[]): Model {
  const warnings: string[] = [];
  if (!parameters.training.converged) {
    warnings.push(
      `Training did not converge in ${parameters.training.iterations} iterations; its last weights are used.`,
    );
  }
  const unsplit = Math.max(0, ...blocks.map(({ unsplitRows }) => unsplitRows));
  if (unsplit > 0) {
    warnings.push(
      `${unsplit} records are in blocks too large to compare in full; each was compared with those most like it.`,
    );
  }
  const { counts } = frequencies.withOversized(blocks.flatMap(({ oversized }) => oversized));
  return { parameters, frequencies: counts.pack(), warnings };
}
