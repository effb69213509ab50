import { z } from 'zod';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import { NAMED_KINDS, type NamedKind } from '../../pipeline/publish/names/words.js';
import { detailReader, detailShape } from '../../search/entities/detail.js';
import {
  linkSchema,
  listLinks,
  listPeople,
  listRecords,
  listTransactions,
  MAX_LINKS,
  transactionSchema,
} from '../../search/entities/evidence.js';
import { publicView } from '../../search/entities/public-view.js';
import { sourceRecordSchema } from '../../search/entities/records.js';
import { affiliationSchema, TIES } from '../../search/entities/ties.js';
import type { Api, Routes, Services } from '../api.js';
import { answerById, ID_RESPONSES, idParameter } from '../entities/by-id.js';
import { exampleOf } from '../entities/examples.js';
import { namingOf } from '../entities/naming.js';
import { cursorParameter, limitParameter, listOf, pageOf } from '../schemas.js';

const NO_ITEMS = { data: [], next_cursor: null };
const serial = z.int32().min(0);

const DETAIL_SCHEMAS = new Map(
  NAMED_KINDS.map((kind) => {
    const schema = z.object(detailShape(kind, TIES[kind]));
    return [kind, schema.meta({ id: namingOf(kind).One, example: exampleOf(kind, schema) })];
  }),
);

export const entityRoutes: Routes = (api, services) => {
  for (const kind of NAMED_KINDS) detailRoute(api, services, kind);
  for (const kind of KIND_NAMES) evidenceRoutes(api, services, kind);
};

function detailRoute(api: Api, { pool }: Services, kind: NamedKind): void {
  const { plural, One, tags } = namingOf(kind);
  const readDetail = detailReader(kind, TIES[kind]);
  const schema = {
    operationId: `get${One}`,
    summary: `Get the golden record and sources of one ${kind}`,
    tags,
    params: idParameter,
    response: { 200: DETAIL_SCHEMAS.get(kind), ...ID_RESPONSES },
  };
  api.get(`/v1/${plural}/:id`, { config: { access: 'public' }, schema }, (request, reply) =>
    answerById({ pool, kind }, request, reply, async (id) => {
      const detail = await readDetail(pool, id);
      return detail && request.caller.role === 'anonymous' ? publicView(kind, detail) : detail;
    }),
  );
}

function evidenceRoutes(api: Api, { pool }: Services, kind: KindName): void {
  const { plural, One, tags } = namingOf(kind);
  const describe = (noun: string, summary: string, item: z.ZodType) => ({
    operationId: `list${One}${noun}`,
    summary,
    tags,
    params: idParameter,
    response: { 200: listOf(item), ...ID_RESPONSES },
  });

  function pagedRoute<Position>(
    noun: string,
    item: z.ZodType,
    position: z.ZodType<Position>,
    list: (
      db: typeof pool,
      id: string,
      limit: number,
      after?: Position,
    ) => Promise<{ position: unknown; record: unknown }[]>,
  ) {
    const querystring = z.object({ limit: limitParameter(100, 1000), cursor: cursorParameter(position) });
    const schema = { ...describe(noun, `List the ${noun.toLowerCase()} of one ${kind}`, item), querystring };
    api.get(`/v1/${plural}/:id/${noun.toLowerCase()}`, { schema }, (request, reply) => {
      const { limit, cursor } = request.query;
      const readPage = async (id: string) => {
        const { data, next_cursor } = pageOf(await list(pool, id, limit + 1, cursor), limit, (last) => last.position);
        return data.length > 0 && { data: data.map(({ record }) => record), next_cursor };
      };
      return answerById({ pool, kind }, request, reply, readPage, NO_ITEMS);
    });
  }

  pagedRoute('Records', sourceRecordSchema, z.tuple([serial, serial.max(255)]), listRecords);
  if (kind === 'organization') pagedRoute('People', affiliationSchema, serial, listPeople);
  if (kind === 'person' || kind === 'organization') {
    pagedRoute('Transactions', transactionSchema, z.tuple([serial, serial, z.string()]), listTransactions);
  }

  const schema = describe(
    'Links',
    `List the ${MAX_LINKS} strongest links among the records of one ${kind}`,
    linkSchema,
  );
  api.get(`/v1/${plural}/:id/links`, { schema }, (request, reply) => {
    const readLinks = async (id: string) => {
      const data = await listLinks(pool, kind, id);
      return data.length > 0 && { data, next_cursor: null };
    };
    return answerById({ pool, kind }, request, reply, readLinks, NO_ITEMS);
  });
}
