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

const bare = (word: string): string => word.toLowerCase().replace(/[.,]/g, '');

export function SideBySide<T extends Shown>({ records, heading, markDifferences }: SideBySideProps<T>) {
  const names = [...new Set(records.flatMap((record) => Object.keys(record.fields)))];
  const cell = (record: T, name: string) => {
    const others = records.filter((other) => other !== record && other.fields[name]);
    const value = record.fields[name] ?? '';
    if (!markDifferences || others.length === 0) return value;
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
