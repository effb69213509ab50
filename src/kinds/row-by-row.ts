import { distinctRows } from '../linkage/distinct-rows.js';
import { buildColumn, buildTable, selectRows, valueAt, type Column } from '../linkage/table.js';
import type { Conformed } from './kind.js';
import { unlessPlaceholder } from './row-values.js';

export type Cells<Name extends string> = Record<Name, string>;

export const NO_MENTIONS: Conformed = { table: { size: 0, columns: {} }, rows: new Uint32Array() };

/**
 * Conforms each distinct combination of cells once, for kinds that find at most one mention in a row.
 * Placeholders reach `conform` as ''. It returns the same columns every time, or nothing for no mention.
 */
export function conformRowByRow<Name extends string>(
  size: number,
  inputs: Record<Name, Column | undefined>,
  conform: (cells: Cells<Name>) => Partial<Record<string, string>> | undefined,
): Conformed {
  const names = Object.keys(inputs) as Name[];
  const given = { size, columns: inputs };
  const distinct = distinctRows(
    size,
    names.map((name) => inputs[name]?.codes),
  );
  const found = distinct.firstRows.map((row) => {
    const cells = {} as Cells<Name>;
    for (const name of names) cells[name] = unlessPlaceholder(valueAt(given, name, row));
    return conform(cells);
  });
  const rows = distinct.codes.map((_, row) => row).filter((row) => found[distinct.codes[row]]);
  const table = buildTable(
    found.length,
    Object.fromEntries(
      Object.keys(found.find(Boolean) ?? {}).map((name) => [
        name,
        buildColumn(found.length, (at) => found[at]?.[name] ?? ''),
      ]),
    ),
  );
  return {
    table: selectRows(
      table,
      rows.map((row) => distinct.codes[row]),
    ),
    rows,
  };
}
