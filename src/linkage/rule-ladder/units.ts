import { compareMentions, LOW_TRUST, trustAt, type Mentions } from '../mentions.js';
import type { Constraints } from '../resolver.js';
import { valueAt } from '../table.js';
import type { Ladder, Profile } from './ladder.js';

/** Whom a record may be matched to: its equals, or those above it. */
export const Standing = { lowTrust: 0, trusted: 1, registered: 2 } as const;

/** Rows of one source that the rules cannot tell apart, and so are judged once. */
export interface Unit<P> {
  /** Its place in an order that does not depend on the order of the rows. */
  index: number;
  rows: number[];
  profile: P;
  source: number;
  standing: number;
  /** Its present entity, or -1. */
  settled: number;
  /** Its values in the `link:` columns. */
  links: string[];
  sharedKey: string;
  /** Equal for equal references, whether settled or open. */
  referenceKey: string;
}

export const isOpen = (unit: Unit<unknown>): boolean => unit.settled < 0;

export function profileAt<P extends Profile>(ladder: Ladder<P>, { table, sources, source }: Mentions, row: number): P {
  const cells: Record<string, string> = {};
  for (const name of ladder.columns) cells[name] = valueAt(table, name, row);
  return ladder.profile(cells, sources[source[row]].name);
}

/** The units of the mentions, highest standing first, and each row's unit. */
export function buildUnits<P extends Profile>(ladder: Ladder<P>, mentions: Mentions, constraints: Constraints) {
  const { table, source } = mentions;
  const linkColumns = Object.keys(table.columns).filter((name) => name.startsWith('link:'));
  const telling = [...ladder.columns, ...linkColumns, 'shared_key'].flatMap((name) => table.columns[name] ?? []);
  const decided = new Set([...constraints.same, ...constraints.different].flat());

  function startUnit(row: number, trusted: boolean, settled: number): Unit<P> {
    const profile = profileAt(ladder, mentions, row);
    const standing = !trusted ? Standing.lowTrust : profile.registered ? Standing.registered : Standing.trusted;
    const links = linkColumns
      .filter((name) => valueAt(table, name, row))
      .map((name) => `${name}\t${valueAt(table, name, row)}`);
    const sharedKey = valueAt(table, 'shared_key', row);
    const referenceKey = profile.isReference && !decided.has(row) ? JSON.stringify([trusted, profile]) : '';
    return { index: 0, rows: [row], profile, source: source[row], standing, settled, links, sharedKey, referenceKey };
  }

  const bySignature = new Map<string, Unit<P>>();
  const unitOfRow = Array.from({ length: table.size }, (_, row) => {
    const trusted = trustAt(mentions, row) >= LOW_TRUST;
    const settled = constraints.settled?.[row] ?? -1;
    let signature = `${source[row]},${trusted},${settled},${decided.has(row) ? row : ''}`;
    for (const { codes } of telling) signature += `,${codes[row]}`;
    let unit = bySignature.get(signature);
    if (!unit) bySignature.set(signature, (unit = startUnit(row, trusted, settled)));
    else unit.rows.push(row);
    return unit;
  });
  const units = [...bySignature.values()];
  for (const { rows } of units) rows.sort((a, b) => compareMentions(mentions, a, b));
  units.sort((a, b) => b.standing - a.standing || compareMentions(mentions, a.rows[0], b.rows[0]));
  units.forEach((unit, index) => (unit.index = index));
  return { units, unitOfRow };
}
