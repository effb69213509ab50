import type { ReactNode } from 'react';
import { label } from '../format.js';
import { Scrolling } from './layout.js';

interface Shown {
  fields: Record<string, string>;
}

interface SideBySideProps<T> {
  records: readonly T[];
  heading: (record: T) => ReactNode;
  /** Marks the words that the other records lack. */
  markDifferences?: boolean;
}

/** Names come first and then places, whichever record has them. */
const GROUPS = [
  /^(full_|first_|given_|middle_|last_|family_)?name$|^suffix$/,
  /address|street|unit|po_box|city|state|zip/,
];
const rankOf = (field: string): number => [...GROUPS, /^/].findIndex((group) => group.test(field));

const bare = (word: string): string => word.toLowerCase().replace(/[.,]/g, '');

export function SideBySide<T extends Shown>({ records, heading, markDifferences }: SideBySideProps<T>) {
  const names = [...new Set(records.flatMap((record) => Object.keys(record.fields)))].sort(
    (a, b) => rankOf(a) - rankOf(b),
  );
  const cell = (record: T, name: string) => {
    const others = records.filter((other) => other !== record && other.fields[name]);
    const value = record.fields[name] ?? '';
    if (!markDifferences || !value || others.length === 0) return value;
    const known = new Set(others.flatMap((other) => other.fields[name].split(' ').map(bare)));
    return value
      .split(/( )/)
      .map((word, at) => (word === ' ' || known.has(bare(word)) ? word : <mark key={at}>{word}</mark>));
  };
  return (
    <Scrolling name="Records side by side">
      <table className="side-by-side">
        <thead>
          <tr>
            <th scope="col">Field</th>
            {records.map((record, at) => (
              <th scope="col" key={at}>
                {heading(record)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {names.map((name) => (
            <tr key={name}>
              <th scope="row">{label(name)}</th>
              {records.map((record, at) => (
                <td key={at}>{cell(record, name)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Scrolling>
  );
}
