import type { Kind } from '../kind.js';
import { emptyKind } from '../empty-kind.js';

export const organization: Kind = emptyKind('organization', 'organizations');
