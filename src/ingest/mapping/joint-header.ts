import type { OpenTable } from '../read/open-table.js';
import { findColumn, placesIn, readMeanings } from './columns.js';

/**
 * One header for all the files of a load. Where a file spells a field otherwise than those before it, its column is
 * renamed, since a load has one mapping.
 */
export function jointHeader(tables: OpenTable[], earlierHeader: string[]): { header: string[]; warnings: string[] } {
  const header = [...tables[0].header];
  const warnings: string[] = [];
  for (const { header: own, input } of tables.slice(1)) {
    const joint = readMeanings(header);
    for (const [meaning, [at]] of readMeanings(own)) {
      const name = header.at(joint.get(meaning)?.[0] ?? header.length);
      if (name === undefined || findColumn(own, name) >= 0 || findColumn(header, own[at]) >= 0) continue;
      warnings.push(`"${own[at]}" in ${input.name} is read as "${name}".`);
      own[at] = name;
    }
    const places = placesIn(own, header);
    header.push(...own.filter((_, at) => !places.includes(at)));
  }
  // The same columns keep their earlier order and case, so that their rows compare with the stored ones.
  const isAsBefore = header.length === earlierHeader.length && !placesIn(header, earlierHeader).includes(-1);
  return { header: isAsBefore ? earlierHeader : header, warnings };
}
