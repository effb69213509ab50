import { wordGroups } from '../word-list.js';
import { NICKNAME_TABLE } from './nickname-table.js';

const RELATED = new Map<string, string[]>();

function relate(name: string, other: string): void {
  const related = RELATED.get(name);
  if (!related) RELATED.set(name, [other]);
  else if (!related.includes(other)) related.push(other);
}

for (const [spellings, ...nicknames] of wordGroups(NICKNAME_TABLE)) {
  const formal = spellings.split('/');
  for (const name of formal) {
    for (const other of [...formal, ...nicknames]) {
      if (other === name) continue;
      relate(name, other);
      relate(other, name);
    }
  }
}

/**
 * The names that a folded given name can stand for or be shortened to: `bill` gives `william`, and `william` gives
 * `bill`. The relation is not transitive, since Al is Albert and Alfred, who are not each other.
 */
export const nicknamesOf = (name: string): readonly string[] => RELATED.get(name) ?? [];

export const namesWithNicknames = (): Iterable<string> => RELATED.keys();
