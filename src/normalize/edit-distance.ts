/** Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`; `most + 1` for any more than `most`. */
export function editDistance(a: string, b: string, most: number, atA = 0, atB = 0): number {
  if (Math.abs(a.length - atA - (b.length - atB)) > most) return most + 1;
  while (atA < a.length && a.charCodeAt(atA) === b.charCodeAt(atB)) [atA, atB] = [atA + 1, atB + 1];
  if (atA === a.length || atB === b.length) return a.length - atA + b.length - atB;
  if (most === 0) return 1;
  const after = (skipA: number, skipB: number) => editDistance(a, b, most - 1, atA + skipA, atB + skipB);
  const isSwap = a[atA] === b[atB + 1] && a[atA + 1] === b[atB];
  return 1 + Math.min(after(1, 1), after(1, 0), after(0, 1), isSwap ? after(2, 2) : most);
}
