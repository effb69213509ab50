export const LEAST_SIMILARITY = 0.85;
/** `Spring Lake` and `Springdale` share 85% of their letters: it takes a long name for a third difference to be a slip. */
const mostDifferences = (letters: number): number => (letters < 28 ? 2 : 4);

/**
 * The share of two names' letters that they have in common, in order; two neighbours swapped count as one letter lost.
 * Anything under `LEAST_SIMILARITY` is 0.
 */
export function similarity(a: string, b: string): number {
  const letters = a.length + b.length;
  const allowed = Math.min(mostDifferences(letters), letters * (1 - LEAST_SIMILARITY));
  if (Math.abs(a.length - b.length) > allowed) return 0;
  let twoBack: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const current = [i];
    for (let j = 1; j <= b.length; j++) {
      const isSwap = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const skipped = 1 + Math.min(previous[j], current[j - 1], isSwap ? twoBack[j - 2] : Infinity);
      current.push(a[i - 1] === b[j - 1] ? previous[j - 1] : skipped);
    }
    if (Math.min(...current) > allowed) return 0;
    [twoBack, previous] = [previous, current];
  }
  return previous[b.length] > allowed ? 0 : 1 - previous[b.length] / letters;
}

/** Whether at least half of the shorter title's words are in the other. A missing title disagrees with none. */
export function sharesMostWords(a: string, b: string): boolean {
  if (!a || !b) return true;
  const [left, right] = [a, b].map((title) => new Set(title.split(' ')));
  return 2 * [...left].filter((word) => right.has(word)).length >= Math.min(left.size, right.size);
}
