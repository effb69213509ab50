import { getTableColumns } from 'drizzle-orm';
import { MARTS } from '../../db/marts.js';
import { isServed } from '../../db/served.js';
import type { KindName } from '../../kinds/fields.js';
import type { ExportName } from './names.js';

export interface ExportQuery {
  /** The columns that a file holds as JSON, having no plainer form. */
  jsonColumns: string[];
  sql: string;
}

/** A donor's record gives way to its transactions, each with the record's key as `record_pk`. */
const graph = (kind: KindName): ExportQuery => ({
  jsonColumns: ['linked_at'],
  sql: `
    select link.source, coalesce(x.transaction_pk, link.source_pk) as source_pk, master_${kind}_id as resolved_id,
      match_method, match_probability, part, link.source_pk as record_pk, run_id, linked_at
    from mdm_${kind}_source_link link
    left join transaction_xref x on x.record_id = link.record_id
    order by link.record_id, part, x.load_id, x.line`,
});

function golden(kind: KindName): ExportQuery {
  const { name, idColumn, columns, table } = MARTS[kind];
  const types = getTableColumns(table);
  return {
    jsonColumns: columns.filter((column) => ['array', 'date'].includes(types[column].dataType)),
    sql: `select ${columns.join()} from ${name} order by ${idColumn}`,
  };
}

/** Two rows that each name a couple can be scored more than once; the pair is given with its best score. */
const links = (kind: KindName): ExportQuery => ({
  jsonColumns: [],
  sql: `
    select ls.name as source, lb.source_pk, rs.name as match_source, rb.source_pk as match_pk, score
    from (
      select least(left_record, right_record) as first, greatest(left_record, right_record) as second, max(probability) as score
      from link_score link
      where kind = '${kind}' and left_record <> right_record and ${sideIsServed('left', kind)} and ${sideIsServed('right', kind)}
      group by 1, 2
    ) pair
    join bronze_record lb on lb.id = pair.first join source ls on ls.id = lb.source_id
    join bronze_record rb on rb.id = pair.second join source rs on rs.id = rb.source_id
    order by pair.first, pair.second`,
});

const sideIsServed = (side: string, kind: KindName) => `exists (
  select from assignment a where a.record_id = link.${side}_record and a.part = link.${side}_part
    and ${isServed('a', kind)})`;

export const EXPORT_QUERIES: Record<ExportName, (kind: KindName) => ExportQuery> = { graph, golden, links };
