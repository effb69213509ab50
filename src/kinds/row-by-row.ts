import { buildTable, selectColumn, tableOf, type Column } from '../linkage/table.js';
import { isPlaceholder } from '../normalize/placeholders.js';
import type { Conformed } from './kind.js';

export type Cells<Name extends string> = Record<Name, string>;

/**
 * Conforms each distinct combination of cells once, for kinds that find at most one mention in a row.
 * Placeholders reach `conform` as ''. A row for which it returns nothing has no mention.
 */
export function conformRowByRow<Name extends string>(
  size: number,
  inputs: Record<Name, Column | undefined>,
  conform: (cells: Cells<Name>) => Partial<Record<string, string>> | undefined,
): Conformed {
  const names = Object.keys(inputs) as Name[];
  const filled = names.flatMap((name) => inputs[name] ?? []);
  const mentions: Partial<Record<string, string>>[] = [];
  const mentionOfSignature = new Map<string, number>();
  const rows: number[] = [];
  const mentionOfRow: number[] = [];
  for (let row = 0; row < size; row++) {
    let signature = '';
    for (const { codes } of filled) signature += `${codes[row]},`;
    let at = mentionOfSignature.get(signature);
    if (at === undefined) {
      const cells = {} as Cells<Name>;
      for (const name of names) {
        const text = inputs[name]?.values[inputs[name].codes[row]] ?? '';
        cells[name] = text && isPlaceholder(text) ? '' : text;
      }
      const mention = conform(cells);
      mentionOfSignature.set(signature, (at = mention ? mentions.push(mention) - 1 : -1));
    }
    if (at < 0) continue;
    rows.push(row);
    mentionOfRow.push(at);
  }
  const columns = Object.entries(tableOf(mentions).columns).map(
    ([name, column]) => [name, column && selectColumn(column, mentionOfRow)] as const,
  );
  return { table: buildTable(rows.length, Object.fromEntries(columns)), rows: Uint32Array.from(rows) };
}

export const NO_MENTIONS: Conformed = { table: { size: 0, columns: {} }, rows: new Uint32Array() };
