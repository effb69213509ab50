import type { Kind } from '../kind.js';
import { emptyKind } from '../empty-kind.js';

export const meeting: Kind = emptyKind('meeting', 'meetings');
