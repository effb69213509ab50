import { inSnapshot, type Pool } from '../db/pool.js';
import { linksOfMentions, type SourceLink } from '../identity/lookup.js';
import { keyAt } from '../identity/mention-key.js';
import { profileOf } from '../ingest/fields.js';
import { conformBatch } from '../kinds/conform.js';
import { KINDS } from '../kinds/registry.js';
import type { Mentions } from '../linkage/mentions.js';
import { columnOf, tableOf, valueAt } from '../linkage/table.js';
import { stateCode } from '../normalize/address/states.js';
import { UserError } from '../normalize/errors.js';
import { recordsWithKeys } from './blocking-index.js';
import { currentModel } from './models.js';
import { loadMentions } from './records.js';

const { person } = KINDS;

/** The voter id as it would be conformed in each of these states, in mentions that say nothing else. */
function probesOf(voterId: string, states: readonly string[]): Mentions {
  // A row with no name is no person.
  const fields = tableOf(states.map((state) => ({ first_name: 'Ann', last_name: 'Voter', voter_id: voterId, state })));
  const source = profileOf({ name: '', config: {}, inferred: {} });
  const batch = { source, fields, keys: [...states], records: new Uint32Array(states.length) };
  const mentions = conformBatch(batch, [person]).person as Mentions;
  const table = { size: mentions.table.size, columns: { voter_id: columnOf(mentions.table, 'voter_id') } };
  return { ...mentions, table };
}

/** The served records that carry a voter id. They are found through the blocking keys, which saves an index. */
export function linksOfVoter(pool: Pool, voterId: string, state?: string): Promise<SourceLink[]> {
  if (state && !stateCode(state)) throw new UserError(`"${state}" is not a state`);
  const probes = probesOf(voterId, state ? [state] : ['']);
  const wanted = new Set(columnOf(probes.table, 'voter_id').values.slice(1));
  return inSnapshot(pool, async (client) => {
    const model = await currentModel(client, 'person');
    if (!model || wanted.size === 0) return [];
    const candidates = await recordsWithKeys(client, 'person', person.resolver.blockingKeys(probes, model).keys);
    const found = await loadMentions(client, person, candidates);
    const rows = [...found.part.keys()].filter((row) => wanted.has(valueAt(found.table, 'voter_id', row)));
    return linksOfMentions(
      client,
      'person',
      rows.map((row) => keyAt(found, row)),
    );
  });
}
