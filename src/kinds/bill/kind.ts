import type { Kind } from '../kind.js';
import { emptyKind } from '../empty-kind.js';

export const bill: Kind = emptyKind('bill', 'bills');
