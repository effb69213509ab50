import { z } from 'zod';
import { inSnapshot } from '../../db/pool.js';
import { changeSchema, feedPosition, readChanges } from '../../identity/changes.js';
import { historyEntrySchema, historyPosition, readHistory } from '../../identity/history.js';
import { linksOfRow, sourceLinkSchema } from '../../identity/lookup.js';
import { KIND_NAMES } from '../../kinds/fields.js';
import type { Kind } from '../../kinds/kind.js';
import { KINDS } from '../../kinds/registry.js';
import { UserError } from '../../normalize/errors.js';
import { linksOfVoter } from '../../pipeline/voter-lookup.js';
import type { Api, Routes, Services } from '../api.js';
import { cursorParameter, encodeCursor, limitParameter, listOf, pageOf, problems } from '../schemas.js';

const at = '2026-03-02T14:05:00.000Z';
const row = { source: 'voters', source_pk: 'AA1042', match_method: 'name_address', match_probability: 0.998 };
const change = changeSchema.meta({
  id: 'Change',
  example: { event: 'merged', kind: 'person', id: 'W4N7QD', related_id: 'K7M2PX', run_id: 12, at },
});
const historyEntry = historyEntrySchema.meta({
  id: 'HistoryEntry',
  example: { event: 'joined', ...row, related_id: 'W4N7QD', run_id: 12, actor: 'admin', at },
});
const sourceLink = sourceLinkSchema.meta({ id: 'SourceLink', example: { id: 'K7M2PX', ...row, part: 0 } });

const text = (description: string) => z.string().min(1).max(2000).describe(description);
const rowQuery = z.object({ source: text('The name of a source.'), source_pk: text("The row's key.") });
const personQuery = rowQuery.partial().extend({
  voter_id: text('In place of `source` and `source_pk`.').optional(),
  state: text('Of the voter id, which is unique only within its state.').optional(),
});

export const identityRoutes: Routes = (api, services) => {
  api.get(
    '/v1/changes',
    {
      schema: {
        operationId: 'listChanges',
        summary: 'Follow the entities that are created, updated, merged, split and retired',
        description: 'Oldest first. `next_cursor` is null on an empty page. Keep `resume_cursor` to poll from later.',
        tags: ['Identity'],
        querystring: z.object({
          cursor: cursorParameter(feedPosition),
          kind: z.enum(KIND_NAMES).optional(),
          limit: limitParameter(100, 1000),
        }),
        response: { 200: listOf(change).extend({ resume_cursor: z.string() }) },
      },
    },
    async ({ query: { cursor, ...query }, caller }) => {
      const { changes, position } = await inSnapshot(services.pool, (client) =>
        readChanges(client, { ...query, after: cursor, withHidden: caller.role === 'admin' }),
      );
      const resume_cursor = encodeCursor(position);
      return { data: changes, next_cursor: changes.length > 0 ? resume_cursor : null, resume_cursor };
    },
  );
  for (const kind of Object.values(KINDS)) addKindRoutes(api, services, kind);
};

function addKindRoutes(api: Api, { pool }: Services, { name: kind, plural }: Kind): void {
  const title = kind[0].toUpperCase() + kind.slice(1);

  api.get(
    `/v1/${plural}/lookup`,
    {
      schema: {
        operationId: `lookUp${title}`,
        summary: `Find the ${kind} of a source row${kind === 'person' ? ' or a voter id' : ''}`,
        tags: ['Identity'],
        querystring: (kind === 'person' ? personQuery : rowQuery) as typeof personQuery,
        response: { 200: listOf(sourceLink) },
      },
    },
    async ({ query: { source, source_pk, voter_id, state } }) => {
      if (voter_id) return { data: await linksOfVoter(pool, voter_id, state), next_cursor: null };
      if (source && source_pk) return { data: await linksOfRow(pool, kind, source, source_pk), next_cursor: null };
      throw new UserError('Give source and source_pk, or voter_id');
    },
  );

  api.get(
    `/v1/${plural}/:id/history`,
    {
      schema: {
        operationId: `get${title}History`,
        summary: `List the records that joined and left one ${kind}, latest first`,
        tags: ['Identity'],
        params: z.object({ id: z.string().max(100) }),
        querystring: z.object({ cursor: cursorParameter(historyPosition), limit: limitParameter(100, 1000) }),
        response: { 200: listOf(historyEntry), ...problems(404) },
      },
    },
    async ({ params: { id }, query: { cursor, limit }, caller }) => {
      const query = { kind, id, after: cursor, limit: limit + 1, withHidden: caller.role === 'admin' };
      return pageOf(await inSnapshot(pool, (client) => readHistory(client, query)), limit, (last) => last.position);
    },
  );
}
