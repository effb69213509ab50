/** Insertions, deletions, substitutions and swaps of neighbours that turn `a` into `b`; `most + 1` for any more than `most`. */
export function editDistance(a: string, b: string, most: number, atA = 0, atB = 0): number {
  if (Math.abs(a.length - atA - (b.length - atB)) > most) return most + 1;
  while (atA < a.length && atB < b.length && a.charCodeAt(atA) === b.charCodeAt(atB)) {
    atA++;
    atB++;
  }
  if (atA === a.length || atB === b.length) return a.length - atA + b.length - atB;
  if (most === 0) return 1;
  const isSwap = atA + 1 < a.length && atB + 1 < b.length && a[atA] === b[atB + 1] && a[atA + 1] === b[atB];
  return (
    1 +
    Math.min(
      editDistance(a, b, most - 1, atA + 1, atB + 1),
      editDistance(a, b, most - 1, atA + 1, atB),
      editDistance(a, b, most - 1, atA, atB + 1),
      isSwap ? editDistance(a, b, most - 1, atA + 2, atB + 2) : most,
    )
  );
}
