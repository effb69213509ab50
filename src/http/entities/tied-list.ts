import { z } from 'zod';
import type { Pool } from '../../db/pool.js';
import type { KindName } from '../../kinds/fields.js';
import type { Page } from '../../search/entities/summary.js';
import { filterSchema } from '../../search/names/filters.js';
import type { Api } from '../api.js';
import { cursorParameter, limitParameter, listOf, pageOf } from '../schemas.js';
import { answerById, ID_RESPONSES, idParameter } from './by-id.js';
import { namingOf } from './naming.js';

interface TiedList<Item, Position, Filters> {
  kind: KindName;
  /** The path's last segment, and with a capital the end of the operation id. */
  noun: string;
  summary: string;
  item: z.ZodType;
  position: z.ZodType<Position>;
  positionOf: (last: Item) => Position;
  filters?: { [Name in keyof Filters]: z.ZodType<Filters[Name]> };
  /** Gives one item more than the limit, if there is one. */
  list: (pool: Pool, id: string, query: Page<Position> & Filters) => Promise<Item[]>;
}

/** A paged list of what one entity is tied to, at `/v1/PLURAL/{id}/NOUN`. */
export function tiedListRoute<Item, Position, Filters = object>(
  api: Api,
  pool: Pool,
  route: TiedList<Item, Position, Filters>,
): void {
  const { kind, noun, summary, item, position, positionOf, filters, list } = route;
  const { plural, One, tags } = namingOf(kind);
  const schema = {
    operationId: `list${One}${noun[0].toUpperCase()}${noun.slice(1)}`,
    summary,
    tags,
    params: idParameter,
    querystring: z.object({
      ...(filters as object),
      min_trust: filterSchema.shape.min_trust,
      limit: limitParameter(100, 1000),
      cursor: cursorParameter(position),
    }),
    response: { 200: listOf(item), ...ID_RESPONSES },
  };
  api.get(`/v1/${plural}/:id/${noun}`, { schema }, (request, reply) => {
    const query = request.query as Page<Position> & Filters;
    const readPage = async (id: string) => {
      const page = pageOf(await list(pool, id, query), query.limit, positionOf);
      return page.data.length > 0 && page;
    };
    return answerById({ pool, kind }, request, reply, readPage, { data: [], next_cursor: null });
  });
}
