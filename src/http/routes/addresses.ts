import { createHash } from 'node:crypto';
import { z } from 'zod';
import { regionOf } from '../../normalize/geography.js';
import { addressHitSchema, AddressSearch, DEFAULT_RADIUS_M } from '../../search/addresses/address-search.js';
import { positionSchema } from '../../search/addresses/best-hits.js';
import { ADDRESS_TIES } from '../../search/addresses/ties.js';
import { detailReader, detailShape } from '../../search/entities/detail.js';
import { publicView } from '../../search/entities/public-view.js';
import { extentSchema, mapExtent, mapFeatures, mapSchema, type SquareMirror } from '../../search/map/address-map.js';
import { CLOSE_ZOOM, MAX_MARKERS, MAX_ZOOM } from '../../search/map/markers.js';
import { boxOfTile, encodeTile, TILE_LAYER } from '../../search/map/tiles.js';
import { filterSchema, MAX_QUERY_LENGTH } from '../../search/names/filters.js';
import type { Api, Routes, Services } from '../api.js';
import { answerById, ID_RESPONSES, idParameter, sendJson } from '../entities/by-id.js';
import { exampleOf } from '../entities/examples.js';
import { cursorParameter, encodeCursor, limitParameter, listOf } from '../schemas.js';

const TILE_TYPE = 'application/vnd.mapbox-vector-tile';
const HALF_THE_EQUATOR_M = 20_040_000;
const tags = ['Addresses'];
const config = { access: 'public' } as const;

/** Longitudes and latitudes in turn. A map that has been panned around the world gives longitudes beyond 180. */
const degrees = (form: string) =>
  z
    .string()
    .max(200)
    .transform((text) => text.split(',').map((part) => (part.trim() === '' ? NaN : Number(part))))
    .refine(
      (numbers) =>
        numbers.length === form.split(',').length &&
        numbers.every((value, at) => Math.abs(value) <= (at % 2 ? 90 : 720)),
      `must be ${form}, in degrees`,
    );

const bbox = degrees('west,south,east,north')
  .refine(([, south, , north]) => !(south > north), 'has its south above its north')
  .transform(([west, south, east, north]) => regionOf({ west, south, east, north }))
  .describe('`west,south,east,north`. With west greater than east, it crosses the antimeridian.');

const near = degrees('lon,lat')
  .transform(([lon, lat]) => ({ lon, lat }))
  .describe('`lon,lat`. Hits come nearest first.');

const named = (schema: z.ZodObject, id: string) => schema.meta({ id, example: exampleOf('address', schema) });
const hitSchema = named(addressHitSchema, 'AddressHit');
const detailSchema = named(z.object(detailShape('address', ADDRESS_TIES)), 'Address');

export const addressRoutes: Routes = (api, services) => {
  const addresses = new AddressSearch(services.pool);
  // If this fails, the first request loads what it needs.
  api.addHook('onListen', () => addresses.warm().catch(() => undefined));
  searchRoute(api, addresses);
  mapRoutes(api, addresses.squares);
  tileRoute(api, addresses.squares);
  detailRoute(api, services);
};

function searchRoute(api: Api, addresses: AddressSearch): void {
  const querystring = z.object({
    q: z.string().trim().max(MAX_QUERY_LENGTH).optional().describe('An address, whole or partial, as typed.'),
    bbox: bbox.optional(),
    near: near.optional(),
    radius_m: z.coerce
      .number()
      .positive()
      .max(HALF_THE_EQUATOR_M)
      .optional()
      .describe(`Around \`near\`; by default ${DEFAULT_RADIUS_M}.`),
    min_trust: filterSchema.shape.min_trust,
    limit: limitParameter(10),
    cursor: cursorParameter(positionSchema),
  });
  const schema = {
    operationId: 'searchAddresses',
    summary: 'Search addresses by text, within a box, or near a point',
    description: 'Give at least one of `q`, `bbox` and `near`. A hit meets all that are given.',
    tags,
    querystring,
    response: { 200: listOf(hitSchema) },
  };
  api.get('/v1/addresses/search', { config, schema }, async (request, reply) => {
    const { hits, next } = await addresses.search(request.query);
    return sendJson(reply, { data: hits, next_cursor: next ? encodeCursor(next) : null });
  });
}

function mapRoutes(api: Api, squares: SquareMirror): void {
  const schema = {
    operationId: 'getAddressMap',
    summary: 'Get the addresses in a box as GeoJSON',
    description: `Clusters, or from zoom ${CLOSE_ZOOM} single addresses; at most ${MAX_MARKERS} features, whose counts add up to the addresses in the box.`,
    tags,
    querystring: z.object({ bbox, zoom: z.coerce.number().min(0).max(MAX_ZOOM) }),
    response: { 200: mapSchema },
  };
  api.get('/v1/addresses/map', { config, schema }, async ({ query }, reply) =>
    sendJson(reply, { type: 'FeatureCollection', features: await mapFeatures(squares, query.bbox, query.zoom) }),
  );

  const extent = {
    operationId: 'getAddressExtent',
    summary: 'Get the box around every address on the map',
    tags,
    response: { 200: extentSchema },
  };
  api.get('/v1/addresses/extent', { config, schema: extent }, () => mapExtent(squares));
}

function tileRoute(api: Api, squares: SquareMirror): void {
  const whole = z.coerce.number().int().min(0);
  const schema = {
    operationId: 'getAddressTile',
    summary: 'Get a vector tile of addresses',
    description: `The layer \`${TILE_LAYER}\` has the features of the GeoJSON map. The key can also be given as \`?key=\`.`,
    tags,
    params: z.object({ z: whole.max(MAX_ZOOM), x: whole, y: whole }),
    response: {
      200: { description: 'A Mapbox Vector Tile.', content: { [TILE_TYPE]: { schema: z.string() } } },
      304: { description: 'The tile has the ETag given in `If-None-Match`.', content: {} },
    } as Record<never, never>,
  };
  api.get(
    '/v1/addresses/tiles/:z/:x/:y.mvt',
    { config: { ...config, keyInQuery: true }, schema },
    async (request, reply) => {
      const tile = request.params;
      const body = encodeTile(tile, await mapFeatures(squares, [boxOfTile(tile)], tile.z));
      // Of the content, so that a publish leaves the tiles that it did not change valid.
      const etag = `"${createHash('sha1').update(body).digest('base64url')}"`;
      reply.header('etag', etag).header('cache-control', 'private, no-cache');
      return request.headers['if-none-match']?.includes(etag)
        ? reply.code(304).send()
        : reply.type(TILE_TYPE).send(body);
    },
  );
}

function detailRoute(api: Api, { pool }: Services): void {
  const readDetail = detailReader('address', ADDRESS_TIES);
  const schema = {
    operationId: 'getAddress',
    summary: 'Get an address with its sources, who is there, and the other units of its building',
    tags,
    params: idParameter,
    response: { 200: detailSchema, ...ID_RESPONSES },
  };
  api.get('/v1/addresses/:id', { config, schema }, (request, reply) =>
    answerById({ pool, kind: 'address' }, request, reply, async (id) => {
      const detail = await readDetail(pool, id);
      if (!detail || request.caller.role !== 'anonymous') return detail;
      // An organization can tell who lives there too: a family's trust owns its house.
      return { ...publicView('address', detail), persons: [], organizations: [] };
    }),
  );
}
