import { words } from '../text.js';

const spellings = (table: string): Map<string, string> =>
  new Map(
    table.split(/[|\n]/).flatMap((group) => {
      const [full, ...short] = group.split(' ');
      return short.map((word) => [word, full] as const);
    }),
  );

const ANYWHERE = spellings(`SAINT ST|SAINTE STE|FORT FT|MOUNT MT|MOUNTAIN MTN|HEIGHTS HTS HGTS|SPRINGS SPGS SPRGS
SPRING SPG|BEACH BCH|PARK PK|LAKE LK|JUNCTION JCT|CENTER CTR|TOWNSHIP TWP TWNSHP|VILLAGE VLG|VALLEY VLY VY|FALLS FLS
HILLS HLS|GARDENS GDNS|STATION STA|CREEK CRK|GROVE GRV|HARBOR HBR|CITY CTY|RAPIDS RPDS`);
const AT_THE_START = spellings('NORTH N NO|SOUTH S SO|EAST E|WEST W');
const WHOLE_NAMES = new Map([
  ['NY', 'NEW YORK'],
  ['NYC', 'NEW YORK'],
  ['NEW YORK CITY', 'NEW YORK'],
]);

const ONE_WORD = /^[A-Z]+$/;

/** A city's name in upper case with its abbreviations written out. */
export function spellCity(text: string): string {
  if (ONE_WORD.test(text)) return WHOLE_NAMES.get(text) ?? ANYWHERE.get(text) ?? text;
  const parts = words(text).map((word) => word.toUpperCase());
  const name = parts
    .map((word, at) => ANYWHERE.get(word) ?? (at === 0 && parts.length > 1 ? AT_THE_START.get(word) : word) ?? word)
    .join(' ')
    .replace(/^(MC|O) /, '$1');
  return WHOLE_NAMES.get(name) ?? name;
}

/** `LA GRANGE` and `LAGRANGE` are one name. */
export const cityKey = (spelled: string): string => spelled.replaceAll(' ', '');
