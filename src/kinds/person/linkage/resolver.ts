import { createResolver } from '../../../linkage/engine.js';
import { PERSON_LINKAGE } from './spec.js';

export const personResolver = createResolver(PERSON_LINKAGE);
