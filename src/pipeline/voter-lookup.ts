import { inSnapshot, type Client, type Pool } from '../db/pool.js';
import { linksOfMentions, type SourceLink } from '../identity/lookup.js';
import { keyAt } from '../identity/mention-key.js';
import { KINDS } from '../kinds/registry.js';
import type { Mentions } from '../linkage/mentions.js';
import { tableOf, valueAt } from '../linkage/table.js';
import { STATE_CODES, stateCode } from '../normalize/address/states.js';
import { UserError } from '../normalize/errors.js';
import { parseIdentifier } from '../normalize/identifiers.js';
import { recordsWithKeys } from './blocking-index.js';
import { currentModel } from './models.js';
import { loadMentions } from './records.js';

/** Where a voter id may be unique: in a state or, for a row that has none, in its source. */
async function scopesOf(client: Client, state?: string): Promise<string[]> {
  if (state && !stateCode(state)) throw new UserError(`"${state}" is not a state`);
  if (state) return [stateCode(state)];
  const { rows } = await client.query<{ name: string }>('select name from source');
  return [...STATE_CODES, ...rows.map((row) => row.name)];
}

/** Mentions that say nothing but these voter ids. */
const probesOf = (voterIds: string[]): Mentions => ({
  table: tableOf(voterIds.map((voter_id) => ({ voter_id }))),
  sources: [{ name: '', trust: 1, country: 'US', oneRowPerEntity: false, matchTarget: false, hasSharedKeys: false }],
  source: new Uint16Array(voterIds.length),
  keys: voterIds,
  part: new Uint8Array(voterIds.length),
  record: new Uint32Array(voterIds.length),
  trust: new Uint8Array(voterIds.length).fill(100),
});

/** The served records that carry a voter id. They are found through the blocking keys, which saves an index. */
export const linksOfVoter = (pool: Pool, typed: string, state?: string): Promise<SourceLink[]> =>
  inSnapshot(pool, async (client) => {
    const wanted = (await scopesOf(client, state)).map((scope) => `${scope}:${parseIdentifier(typed.trim())}`);
    const model = await currentModel(client, 'person');
    if (!model) return [];
    const { keys } = KINDS.person.resolver.blockingKeys(probesOf(wanted), model);
    const found = await loadMentions(client, KINDS.person, await recordsWithKeys(client, 'person', keys));
    const rows = [...found.part.keys()].filter((row) => wanted.includes(valueAt(found.table, 'voter_id', row)));
    return linksOfMentions(
      client,
      'person',
      rows.map((row) => keyAt(found, row)),
    );
  });
