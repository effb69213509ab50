import { wordList } from '../word-list.js';
import { namesWithNicknames } from './nicknames.js';

// Hints for telling one part of a name from another. A name that is in neither list parses by its shape alone.

export const GIVEN_NAMES = [...namesWithNicknames(), ...wordList(`mary linda susan karen paul mark`)];

export const COMMON_FAMILY_NAMES = wordList(`smith johnson williams brown jones`);
