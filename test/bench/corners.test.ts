import { describe, expect, it } from 'vitest';
import { untimed } from '../../bench/corners/coverage.js';
import { untimedCorners } from '../../bench/corners/suite.js';

describe('the corners benchmark', () => {
  it('has a case for every operation and command', () => {
    expect(untimedCorners()).toEqual([]);
  });

  it('names those that have none', () => {
    const missing = untimed(['get*'], ['runs list', 'import a.csv']);
    expect(missing).toEqual(expect.arrayContaining(['getPersonHistory', 'run', 'runs show']));
    for (const timed of ['getPerson', 'getBill', 'runs list', 'import']) expect(missing).not.toContain(timed);
  });
});
