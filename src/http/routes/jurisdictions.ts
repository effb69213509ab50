import { z } from 'zod';
import type { Pool } from '../../db/pool.js';
import { KINDS } from '../../kinds/registry.js';
import { UNMATCHED } from '../../linkage/rule-ladder/resolution.js';
import { bridgedSchema, listBridged, type BridgedKind } from '../../search/jurisdictions/bridges.js';
import {
  crosswalkFilters,
  crosswalkRowSchema,
  listCrosswalk,
  matchReport,
  matchReportSchema,
} from '../../search/jurisdictions/crosswalk.js';
import {
  domainEntrySchema,
  domainLookupSchema,
  listDomains,
  listSharedDomains,
  lookUpDomain,
  sharedDomainSchema,
} from '../../search/jurisdictions/domains.js';
import { filterSchema } from '../../search/names/filters.js';
import type { Api, Routes } from '../api.js';
import { idParameter } from '../entities/by-id.js';
import { namingOf } from '../entities/naming.js';
import { tiedListRoute } from '../entities/tied-list.js';
import { cursorParameter, limitParameter, listOf, pageOf, problems } from '../schemas.js';

const { tags } = namingOf('jurisdiction');
const limit = limitParameter(100, 1000);
const byRecord = { limit, cursor: cursorParameter(z.int32()) };
const recordOf = (last: { record_id: number }) => last.record_id;

export const jurisdictionRoutes: Routes = (api, { pool }) => {
  crosswalkRoutes(api, pool);
  domainRoutes(api, pool);
  bridgeRoutes(api, pool, 'person');
  bridgeRoutes(api, pool, 'organization');
};

function crosswalkRoutes(api: Api, pool: Pool): void {
  const querystring = crosswalkFilters.extend(byRecord);
  const response = { 200: listOf(crosswalkRowSchema) };
  const page = async (query: z.infer<typeof querystring>) =>
    pageOf(await listCrosswalk(pool, query, query.limit + 1, query.cursor), query.limit, recordOf);
  api.get(
    '/v1/jurisdictions/crosswalk',
    {
      schema: {
        operationId: 'listCrosswalk',
        summary: 'List source rows with their master jurisdictions',
        tags,
        querystring,
        response,
      },
    },
    (request) => page(request.query),
  );
  api.get(
    '/v1/jurisdictions/unmatched',
    {
      schema: {
        operationId: 'listUnmatchedJurisdictions',
        summary: 'List the rows that have no official id and matched nothing',
        tags,
        querystring: querystring.omit({ method: true }),
        response,
      },
    },
    (request) => page({ ...request.query, method: UNMATCHED }),
  );
  api.get(
    '/v1/jurisdictions/match-report',
    {
      schema: {
        operationId: 'getJurisdictionMatchReport',
        summary: 'Count matched rows by source, method and state',
        tags,
        querystring: crosswalkFilters.omit({ method: true }),
        response: { 200: matchReportSchema },
      },
    },
    (request) => matchReport(pool, request.query),
  );
}

function domainRoutes(api: Api, pool: Pool): void {
  const domain = z.string().max(2000).describe('A domain, a URL or an email address.');
  api.get(
    '/v1/jurisdictions/by-domain',
    {
      schema: {
        operationId: 'findJurisdictionByDomain',
        summary: 'Find whose website a domain is',
        tags,
        querystring: z.object({ domain, min_trust: filterSchema.shape.min_trust }),
        response: { 200: domainLookupSchema, ...problems(404) },
      },
    },
    ({ query }) => lookUpDomain(pool, query.domain, query.min_trust),
  );
  api.get(
    '/v1/jurisdictions/domains',
    {
      schema: {
        operationId: 'listDomains',
        summary: "List each source row's website with its domain",
        tags,
        querystring: crosswalkFilters.pick({ source: true }).extend(byRecord),
        response: { 200: listOf(domainEntrySchema) },
      },
    },
    async ({ query }) =>
      pageOf(await listDomains(pool, query.source, query.limit + 1, query.cursor), query.limit, recordOf),
  );
  api.get(
    '/v1/jurisdictions/shared-domains',
    {
      schema: {
        operationId: 'listSharedDomains',
        summary: 'List the domains on which several jurisdictions have a website',
        tags,
        querystring: z.object({ limit, cursor: cursorParameter(z.tuple([z.int32(), z.string()])) }),
        response: { 200: listOf(sharedDomainSchema) },
      },
    },
    async ({ query }) =>
      pageOf(await listSharedDomains(pool, query.limit + 1, query.cursor), query.limit, (last) => [
        last.jurisdiction_count,
        last.domain,
      ]),
  );
}

function bridgeRoutes(api: Api, pool: Pool, bridged: BridgedKind): void {
  for (const [kind, to] of [
    [bridged, 'jurisdiction'],
    ['jurisdiction', bridged],
  ] as const) {
    tiedListRoute(api, pool, {
      kind,
      noun: KINDS[to].plural,
      summary: `List the ${KINDS[to].plural} of one ${kind}`,
      item: bridgedSchema,
      position: idParameter.shape.id,
      list: (db, id, page) => listBridged(db, bridged, to, id, page),
      positionOf: (last) => last.entity.id,
    });
  }
}
