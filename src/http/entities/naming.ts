import type { KindName } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';

const capitalized = (word: string): string => word[0].toUpperCase() + word.slice(1);

/** How a kind appears in paths, tags, operation ids and schema names. */
export function namingOf(kind: KindName) {
  const { plural } = KINDS[kind];
  return { plural, One: capitalized(kind), Many: capitalized(plural), tags: [capitalized(plural)] };
}
