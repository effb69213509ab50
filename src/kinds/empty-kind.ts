import type { Resolver } from '../linkage/resolver.js';
import type { KindName } from './fields.js';
import type { Kind } from './kind.js';

/** A kind that is not built yet: it finds no mentions, so nothing calls its resolver. */
export const emptyKind = (name: KindName, plural: string): Kind => ({
  name,
  plural,
  conform: () => ({ table: { size: 0, columns: {} }, rows: new Uint32Array() }),
  resolver: {} as Resolver,
  keyColumns: [],
  goldenFields: [],
  nameColumn: 'name',
  namesOf: () => [],
  derive: () => undefined,
  isStranger: () => false,
});
