import type { ReactNode } from 'react';
import { number } from '../format.js';
import { Scrolling } from './layout.js';

interface TableProps<T> {
  name: string;
  rows: readonly T[];
  /** Each heading with its cell. Numbers are grouped and set to the right. */
  columns: Record<string, (row: T) => ReactNode>;
}

export function Table<T>({ name, rows, columns }: TableProps<T>) {
  const cells = rows.map((row) => Object.values(columns).map((cell) => cell(row)));
  const alignment = (column: number) => (cells.some((row) => typeof row[column] === 'number') ? 'numeric' : undefined);
  const classes = Object.keys(columns).map((_, column) => alignment(column));
  return (
    <Scrolling name={name}>
      <table>
        <thead>
          <tr>
            {Object.keys(columns).map((heading, column) => (
              <th key={heading} scope="col" className={classes[column]}>
                {heading}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {cells.map((row, at) => (
            <tr key={at}>
              {row.map((cell, column) => (
                <td key={column} className={classes[column]}>
                  {typeof cell === 'number' ? number(cell) : cell}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}
