import { runPipeline } from '../support/runs.js';
import { load, personOf, residents } from './fixtures.js';

const HOME = { address: '1 Elm St', city: 'Portland', state: 'ME', zip: '04101' };
export const JOHN = { first_name: 'John', last_name: 'Gablehollow', ...HOME, email: 'john@mail.example' };

/** John and Mary have rows of their own, and one together. Gives Mary. */
export async function publishCouple(pool) {
  await load(pool, 'voters', [
    ...residents(0, 40),
    { id: 'john', ...JOHN },
    { id: 'john elsewhere', ...JOHN, address: '9 Pine St' },
    { id: 'mary', ...JOHN, first_name: 'Mary', email: '' },
  ]);
  await load(pool, 'owners', [{ id: 1, full_name: 'John & Mary Gablehollow', ...HOME }]);
  await runPipeline(pool);
  return personOf(pool, 'voters', 'mary');
}
