import { z } from 'zod';
import type { Queryable } from '../../db/pool.js';
import { LOW_TRUST } from '../../linkage/mentions.js';
import { parseWebsite } from '../../normalize/domain.js';
import { UserError } from '../../normalize/errors.js';
import { atLeast, entitySummarySchema, EXAMPLE_ENTITY, summaryOf } from '../entities/summary.js';
import { isAmongNextRows } from './next-rows.js';

const MAX_LISTED = 200;
const EXAMPLE_JURISDICTION = {
  ...EXAMPLE_ENTITY,
  id: 'J7KQ2XD',
  kind: 'jurisdiction',
  name: 'Tarnwick city',
  sources: ['dotgov', 'places'],
};

export const domainEntrySchema = z
  .object({
    domain: z.string(),
    website: z.string(),
    is_hosted: z.boolean().describe("The website is a page on a platform, or on somebody else's domain."),
    master_jurisdiction_id: z.string(),
    source: z.string(),
    source_pk: z.string(),
    record_id: z.int(),
  })
  .meta({
    id: 'DomainEntry',
    example: {
      ...{ domain: 'tarnwick.gov', website: 'https://www.tarnwick.gov', is_hosted: false },
      ...{ master_jurisdiction_id: 'J7KQ2XD', source: 'websites', source_pk: '17', record_id: 17 },
    },
  });

/** The registry in the order in which it was loaded, after the row whose `record_id` is `after`. */
export async function listDomains(db: Queryable, source: string | undefined, limit: number | null, after = 0) {
  const { rows } = await db.query<z.infer<typeof domainEntrySchema>>(
    `select domain, website, is_hosted, master_jurisdiction_id, source, source_pk, record_id from mdm_jurisdiction_domain
     where ${isAmongNextRows(`facts ->> 'domain' is not null`)} order by record_id`,
    [source, after, limit],
  );
  return rows;
}

export const domainLookupSchema = z
  .object({
    domain: z.string(),
    jurisdiction: entitySummarySchema
      .nullable()
      .describe('The one that the domain identifies. Null for a shared host.'),
    jurisdiction_count: z.int().describe('How many have a website on the domain.'),
    jurisdictions: z.array(entitySummarySchema).describe(`Up to ${MAX_LISTED} of those.`),
  })
  .meta({
    id: 'DomainLookup',
    example: {
      domain: 'tarnwick.gov',
      jurisdiction: EXAMPLE_JURISDICTION,
      jurisdiction_count: 1,
      jurisdictions: [EXAMPLE_JURISDICTION],
    },
  });

const HOLDERS = `
  select ${summaryOf('jurisdiction', 'holder.id')} as summary, owns, count(*) over ()::int as count from (
    select master_jurisdiction_id as id, confidence,
      exists (select from mdm_jurisdiction_domain entry
        where entry.master_jurisdiction_id = master.master_jurisdiction_id and entry.domain = $1 and not is_hosted) as owns
    from mdm_jurisdiction master where domains @> array[$1] and ${atLeast('confidence', '$2')}
  ) holder order by owns desc, confidence desc, id limit ${MAX_LISTED}`;

/** Finds whose domain a URL, host or email address has. */
export async function lookUpDomain(db: Queryable, typed: string, minTrust?: number) {
  const domain = parseWebsite(typed)?.domain;
  if (!domain) throw new UserError('That is not a domain, a URL or an email address');
  type Holder = { summary: z.infer<typeof entitySummarySchema> & { confidence: number }; owns: boolean; count: number };
  const { rows } = await db.query<Holder>(HOLDERS, [domain, minTrust]);
  if (rows.length === 0) throw new UserError(`No jurisdiction has a website on ${domain}`, 'not_found');
  const owners = rows.filter(({ owns }) => owns).map(({ summary }) => summary);
  // A low-trust claim to a domain counts only where no better source makes one.
  const trusted = owners.filter(({ confidence }) => confidence >= LOW_TRUST);
  const claims = trusted.length > 0 ? trusted : owners;
  return {
    domain,
    jurisdiction: claims.length === 1 ? claims[0] : null,
    jurisdiction_count: rows[0].count,
    jurisdictions: rows.map(({ summary }) => summary),
  };
}

export const sharedDomainSchema = z
  .object({ domain: z.string(), jurisdiction_count: z.int(), states: z.array(z.string()) })
  .meta({ id: 'SharedDomain', example: { domain: 'google.com', jurisdiction_count: 41, states: ['OH', 'VT'] } });

/** Domains on which several jurisdictions have a website, the most shared first. */
export async function listSharedDomains(db: Queryable, limit: number | null, after?: [count: number, domain: string]) {
  const { rows } = await db.query<z.infer<typeof sharedDomainSchema>>(
    `select shared.domain, count(*)::int as jurisdiction_count, array_remove(array_agg(distinct state), null) as states
     from mdm_jurisdiction, unnest(domains) shared (domain)
     group by 1 having count(*) > 1 and ($2::int is null or (-count(*), shared.domain) > (-$2::bigint, $3))
     order by 2 desc, 1 limit $1`,
    [limit, ...(after ?? [null, null])],
  );
  return rows;
}
