/** Rows sorted by group: those of group `g` are `rows[starts[g]]` up to `rows[starts[g + 1]]`, in rising order. */
export interface Groups {
  starts: Uint32Array;
  rows: Uint32Array;
}

export function groupRows(groupOfRow: ArrayLike<number>, groupCount: number): Groups {
  const starts = new Uint32Array(groupCount + 1);
  for (let row = 0; row < groupOfRow.length; row++) starts[groupOfRow[row] + 1]++;
  for (let group = 0; group < groupCount; group++) starts[group + 1] += starts[group];
  const next = starts.slice(0, groupCount);
  const rows = new Uint32Array(groupOfRow.length);
  for (let row = 0; row < groupOfRow.length; row++) rows[next[groupOfRow[row]]++] = row;
  return { starts, rows };
}

export const rowsOf = ({ starts, rows }: Groups, group: number): Uint32Array =>
  rows.subarray(starts[group], starts[group + 1]);
