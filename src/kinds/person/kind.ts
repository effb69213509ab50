import type { Kind } from '../kind.js';
import { emptyKind } from '../empty-kind.js';

export const person: Kind = emptyKind('person', 'persons');
