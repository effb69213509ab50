import { address } from './address/kind.js';
import { bill } from './bill/kind.js';
import type { KindName } from './fields.js';
import { jurisdiction } from './jurisdiction/kind.js';
import type { Kind } from './kind.js';
import { meeting } from './meeting/kind.js';
import { organization } from './organization/kind.js';
import { person } from './person/kind.js';

export const KINDS: Record<KindName, Kind> = { person, organization, jurisdiction, bill, meeting, address };
