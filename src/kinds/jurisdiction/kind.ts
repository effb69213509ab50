import type { Kind } from '../kind.js';
import { emptyKind } from '../empty-kind.js';

export const jurisdiction: Kind = emptyKind('jurisdiction', 'jurisdictions');
