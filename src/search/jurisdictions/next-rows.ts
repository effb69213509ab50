import { isServed } from '../../db/served.js';

/**
 * SQL for: the row is among the next $3 jurisdiction rows after the record $2 that are of the source $1, if there is
 * one, and whose assignment meets `condition`. Left to page a view by itself, the planner walks through all of bronze.
 */
export const isAmongNextRows = (condition: string): string => `record_id = any (array(
  select record_id from assignment a
  where ${isServed('a', 'jurisdiction')} and record_id > $2 and ${condition}
    and ($1::text is null or (select source_id from bronze_record where id = record_id) = (select id from source where name = $1))
  order by record_id limit $3))`;
