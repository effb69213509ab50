import type { Input, Operation } from './operations.js';
import type { Site } from './site.js';
import type { Subject } from './subjects.js';

type Inputs = (site: Site, operation: Operation) => Input[] | Promise<Input[]>;

/** Each operation is sent its inputs, and the median of their later half counts. */
export interface RouteCase {
  /** Cases share a row of the table by its name. */
  row: string;
  /** As `operationsNamed` takes them. */
  operations: string;
  /** Tells it from other cases of the same operation. */
  note?: string;
  inputs: Inputs;
}

const REPEATS = 6;
const SAMPLES = 30;

export const repeated = (input: Input = {}): Input[] => Array<Input>(REPEATS).fill(input);

/** A case for each of these requests. */
export const fixed = (row: string, operations: string, ...requests: Input[]): RouteCase[] =>
  (requests.length > 0 ? requests : [{}]).map((input) => ({
    row,
    operations,
    note: Object.values(input).join(' '),
    inputs: () => repeated(input),
  }));

export const ofUsual =
  (input: (subject: Subject) => Input): Inputs =>
  ({ subjects }, { kind }) =>
    subjects[kind].usual.slice(0, SAMPLES).map(input);

export const ofLargest: Inputs = ({ subjects }, { kind }) => repeated({ id: subjects[kind].largest.id });
