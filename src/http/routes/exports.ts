import { Readable } from 'node:stream';
import { z } from 'zod';
import { KIND_NAMES } from '../../kinds/fields.js';
import { exportCsv } from '../../search/exports/csv.js';
import { EXPORT_NAMES } from '../../search/exports/names.js';
import { exportTable } from '../../search/exports/table.js';
import type { Routes } from '../api.js';
import { HttpError } from '../problems.js';
import { problems } from '../schemas.js';

/** Each holds a connection for as long as its reader takes, and searches need the rest. */
const MAX_DOWNLOADS = 4;
/** A reader that takes nothing for this long is dropped. The first rows of a large export can take minutes to sort. */
const IDLE_MS = 10 * 60_000;

const tags = ['Exports'];
const name = z.enum(EXPORT_NAMES);
const kind = z.enum(KIND_NAMES).default('person');

export const exportRoutes: Routes = (api, { pool }) => {
  let downloads = 0;
  api.get(
    '/v1/exports/:name',
    {
      exposeHeadRoute: false,
      schema: {
        operationId: 'downloadExport',
        summary: 'Stream the graph, the golden table or the link scores as CSV',
        description: `A process serves ${MAX_DOWNLOADS} downloads at once, and answers 429 to more.`,
        tags,
        params: z.object({ name }),
        querystring: z.object({ kind }),
        response: {
          200: {
            description: 'CSV with a header, from one published version.',
            content: {
              'text/csv': {
                schema: z
                  .string()
                  .meta({ example: 'source,source_pk,match_source,match_pk,score\nvoters,17,donors,482,0.998\n' }),
              },
            },
          },
        },
      },
    },
    async ({ params, query }, reply) => {
      if (downloads === MAX_DOWNLOADS) {
        reply.header('retry-after', 10);
        throw new HttpError(429, `${MAX_DOWNLOADS} exports are being downloaded; try again when one ends`);
      }
      downloads++;
      const csv = Readable.from(exportCsv(pool, params.name, query.kind), { objectMode: false });
      csv.once('close', () => downloads--);
      reply.raw.once('close', () => csv.destroy()).setTimeout(IDLE_MS, () => reply.raw.destroy());
      reply
        .type('text/csv; charset=utf-8')
        .header('content-disposition', `attachment; filename="${query.kind}-${params.name}.csv"`);
      return reply.send(csv as never);
    },
  );

  api.post(
    '/v1/admin/exports',
    {
      schema: {
        operationId: 'exportToTable',
        summary: 'Write an export to a table of the database',
        tags,
        body: z
          .object({
            export: name,
            kind,
            table: z.string().describe('`NAME` or `SCHEMA.NAME`. Only an earlier export is replaced.'),
          })
          .meta({ id: 'TableExportRequest', example: { export: 'graph', kind: 'person', table: 'person_graph' } }),
        response: {
          200: z
            .object({ table: z.string(), rows: z.int() })
            .meta({ id: 'TableExport', example: { table: 'person_graph', rows: 19872 } }),
          ...problems(409),
        },
      },
    },
    ({ body }) => exportTable(pool, body.export, body.kind, body.table),
  );
};
