import { joins, parts, type Standing, type Subject } from './standing.js';

/** Lines that stewards have said are one entity, directly or through a chain, and the decisions that part them from others. */
export interface Tie {
  subjects: Map<number, Subject>;
  joinedBy: Standing[];
  partedBy: Standing[];
}

/** The tie of each line that a standing decision joins or parts. A chain holds even when a row in its middle is gone. */
export function findTies(standing: readonly Standing[]): Map<number, Tie> {
  const ties = new Map<number, Tie>();
  const tieOf = (subject: Subject): Tie => {
    const tie = ties.get(subject.line) ?? { subjects: new Map([[subject.line, subject]]), joinedBy: [], partedBy: [] };
    ties.set(subject.line, tie);
    return tie;
  };
  for (const decision of standing.filter(joins)) {
    const [largest, ...others] = [...new Set(decision.subjects.map(tieOf))].sort(
      (a, b) => b.subjects.size - a.subjects.size,
    );
    for (const other of others) {
      largest.joinedBy.push(...other.joinedBy);
      for (const [line, subject] of other.subjects) {
        largest.subjects.set(line, subject);
        ties.set(line, largest);
      }
    }
    largest.joinedBy.push(decision);
  }
  for (const decision of standing.filter(parts)) {
    for (const tie of new Set(decision.subjects.map(tieOf))) tie.partedBy.push(decision);
  }
  return ties;
}

export const keysOf = (tie: Tie): number[] => [...tie.subjects.values()].flatMap((subject) => subject.keys);
