import { UserError } from '../normalize/errors.js';
import { isSlip } from './similarity.js';
import { comparison, type Comparison, type LinkageSpec } from './spec.js';
import { agree, nearTexts } from './terms.js';

/** A row's comparisons are the bits of one small integer. */
const MOST_COMPARISONS = 30;

export const SHARED_KEY = 'shared_key';
export const isCompareColumn = (name: string): boolean => name.startsWith('compare:');
export const isLinkColumn = (name: string): boolean => name.startsWith('link:');

/** The columns that users add to any kind; see `Mentions`. */
export const extraColumns = (names: readonly string[]): string[] =>
  names.filter((name) => isCompareColumn(name) || isLinkColumn(name) || name === SHARED_KEY).sort();

/** The spec with comparisons for `compare:` columns, and identifiers for enforced links and shared keys. */
export function withExtraColumns(spec: LinkageSpec, columns: readonly string[]): LinkageSpec {
  if (columns.length === 0) return spec;
  const compared = columns.filter(isCompareColumn);
  const room = MOST_COMPARISONS - spec.comparisons.length;
  if (compared.length > room) {
    throw new UserError(`The sources name ${compared.length} "compare" columns; at most ${room} can be used.`);
  }
  const terms = columns.map(
    (column) => [column, { column, typicalShare: isCompareColumn(column) ? 0.05 : 0 }] as const,
  );
  return {
    ...spec,
    terms: { ...spec.terms, ...Object.fromEntries(terms) },
    comparisons: [...spec.comparisons, ...compared.map((column) => textComparison(column, column, 0.8, true))],
    blocking: [
      ...spec.blocking,
      ...compared.flatMap((column) =>
        (spec.blockedWithCompared ?? []).map((term) => ({
          on: [term, column],
          splitBy: spec.countedOnceBy,
          limit: 30,
          broad: true,
        })),
      ),
    ],
    identifiers: [
      ...columns.filter(isLinkColumn).map((term) => ({ term, names: 'any' as const })),
      ...(columns.includes(SHARED_KEY) ? [{ term: SHARED_KEY, names: 'compatible' as const }] : []),
      ...spec.identifiers,
    ],
  };
}

/** Equal, a slip apart, or different. `kept` is how often an entity's records are thought to be equal in it. */
export const textComparison = (field: string, term: string, kept: number, identifies = false): Comparison =>
  comparison({
    field,
    terms: [term],
    shows: [field],
    levels: {
      exact: { m: kept, frequency: { term }, identifies },
      similar: { m: 0.03, frequency: { term, scale: 0.05, crowd: 1 } },
      different: { m: 0.97 - kept, u: 0.9 },
    },
    bind({ terms }, level) {
      const values = terms[term];
      const isNear = nearTexts(values, isSlip);
      return (a, b) => (agree(values, a, b) ? level.exact : isNear(a, b) ? level.similar : level.different);
    },
  });
