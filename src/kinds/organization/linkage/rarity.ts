import { comparison, NO_EVIDENCE, type Level, type Term } from '../../../linkage/spec.js';
import { agree, measureText } from '../../../linkage/terms.js';
import { weighName } from './name-words.js';
import { DISTINCTIVE_BITS } from './name.js';

/** Two or three words that half the towns have: `First Baptist Church`. */
const COMMONPLACE_BITS = 13;

const isCommon = ({ shares, codes }: Term, row: number): boolean => shares[codes[row]] > 0;
const isAloneIn = (term: Term, a: number, b: number): boolean => agree(term, a, b) && !isCommon(term, a);

/** A correction by a fixed factor. Alone in its context, it has an `m` of 1 that training leaves alone. */
const factor = (context: string, times: number): Level => ({ m: 1, u: 1 / times, fixed: true, context });

/** What an equal name is worth beyond its count, which cannot tell a coined name from a plain one that is used once. */
export const nameRarity = comparison({
  field: 'name_rarity',
  terms: ['name'],
  shows: ['name'],
  levels: {
    // A state registers only one LLC or limited partnership under a name.
    registered: factor('registered', 256),
    distinctive: factor('distinctive', 256),
    ordinary: factor('ordinary', 64),
    commonplace: factor('commonplace', 8),
    // Where each of two registers has just one of a name in a town, it is likelier one chapter than counts suggest.
    // In other sources, two such rows are as likely two chapters.
    only_one_in_town: factor('only_one_in_town', 64),
    shared: factor('shared', 1),
  },
  bind({ terms: { name, nameInCity, nameInZip, inRegister, company, state }, wordShare }, level) {
    const bitsAt = measureText(name, (key) => Math.ceil(weighName(key, (word) => wordShare('name', word)).total) + 1);
    return (a, b) => {
      if (!agree(name, a, b)) return NO_EVIDENCE;
      if (agree(company, a, b) && agree(state, a, b)) return level.registered;
      if (isCommon(name, a)) {
        const isAlone = isAloneIn(nameInCity, a, b) || isAloneIn(nameInZip, a, b);
        return isAlone && agree(inRegister, a, b) ? level.only_one_in_town : level.shared;
      }
      if (bitsAt(a) > DISTINCTIVE_BITS) return level.distinctive;
      return bitsAt(a) > COMMONPLACE_BITS ? level.ordinary : level.commonplace;
    };
  },
});

/** No evidence by itself. It lets training count affiliates apart from the clients of an agent, who come in hundreds. */
export const occupancy = comparison({
  field: 'occupancy',
  terms: ['building', 'box'],
  shows: ['street_number', 'street_name', 'po_box'],
  levels: { alone: factor('alone', 1), with_others: factor('with_others', 1) },
  bind:
    ({ terms: { building, box } }, level) =>
    (a, b) => {
      const address = agree(building, a, b) ? building : box;
      if (!agree(address, a, b)) return NO_EVIDENCE;
      return isCommon(address, a) ? level.with_others : level.alone;
    },
});

/**
 * Two registers list much the same bodies, so a lookalike is usually taken by its own row in the other, and a pair that
 * is left is likelier one body. Without this, pairs given 0.3 to 0.85 in two IRS files were right 87% of the time.
 */
export const registers = comparison({
  field: 'registers',
  terms: ['inRegister'],
  shows: [],
  levels: { both: factor('both', 4) },
  bind: (_, level) => () => level.both,
});
