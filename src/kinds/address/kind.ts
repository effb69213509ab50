import type { Kind } from '../kind.js';
import { emptyKind } from '../empty-kind.js';

export const address: Kind = emptyKind('address', 'addresses');
