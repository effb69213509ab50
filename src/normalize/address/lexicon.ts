import streetTypes from 'street-types';

/** The roles that a word can play in an address. Where it stands decides which one it does play. */
export interface Lexeme {
  /** The USPS abbreviation of a street type. */
  type: string;
  /** A type that is seldom part of a street's or a town's name, so it shows where the street ends. */
  endsStreet: boolean;
  direction: string;
  /** The USPS abbreviation of a unit designator. */
  designator: string;
  /** A designator that needs no number: `REAR`. */
  standsAlone: boolean;
  /** The number after it names a road: `HWY 12`. */
  namesRoute: boolean;
  /** It makes a road of the next word numbered: `COUNTY RD 12`. */
  ownsRoads: boolean;
  /** The digits of `ONE` or `FIRST`. */
  cardinal: string;
  ordinal: string;
  /** One spelling for the word inside a name: `MTN` is `MOUNTAIN`. */
  inName: string;
  /** What a standard abbreviation stands for. */
  inFull: readonly string[];
}

const blank = (): Lexeme => ({
  type: '',
  endsStreet: false,
  direction: '',
  designator: '',
  standsAlone: false,
  namesRoute: false,
  ownsRoads: false,
  cardinal: '',
  ordinal: '',
  inName: '',
  inFull: [],
});

const PLAIN_WORD = blank();
const lexicon = new Map<string, Lexeme>();

export const lexemeOf = (word: string): Lexeme => lexicon.get(word) ?? PLAIN_WORD;

function define(spellings: readonly string[], roles: Partial<Lexeme>): void {
  for (const word of spellings) lexicon.set(word, Object.assign(lexicon.get(word) ?? blank(), roles));
}

const spellOut = (short: string, full: string) =>
  short !== full && define([short], { inFull: [...lexemeOf(short).inFull, full] });

/** Reads `A B|C D` as groups of spellings, the standard one first. */
const groups = (table: string): string[][] => table.split(/[|\n]/).map((group) => group.split(' '));

const STREET_ENDS = new Set('ST AVE RD DR LN CT BLVD CIR PL WAY PKWY HWY TER TRL TPKE EXPY FWY PLZ ALY'.split(' '));
const MORE_TYPE_SPELLINGS: Partial<Record<string, string[]>> = {
  BLVD: ['BLV', 'BVD', 'BL'],
  CT: ['CRT'],
  EXPY: ['EXPWY'],
  HWY: ['HGWY', 'HGHWY', 'HY'],
  PKWY: ['PY', 'PKW'],
  PARK: ['PK'],
  RTE: ['RT'],
  TPKE: ['TPK', 'TNPK'],
};
/** USPS lists these as spellings of a type, but inside a name they are words of their own. */
const WORDS_OF_THEIR_OWN = new Set(['VIA', 'EXPRESS', 'CENT', 'ALLY', 'PARKS', 'IS', 'ST', 'DR', 'PR', 'UN', 'KY']);

// Backwards, so that where a singular and a plural share a spelling, the singular has it.
for (const { suffix, abbrs, standardAbbr } of streetTypes.toReversed()) {
  const type = standardAbbr.trim();
  const spellings = [suffix, type, ...abbrs, ...(MORE_TYPE_SPELLINGS[type] ?? [])].map((word) => word.trim());
  define(spellings, { type, endsStreet: STREET_ENDS.has(type), namesRoute: type === 'HWY' || type === 'RTE' });
  spellOut(type, suffix.trim());
  const variants = spellings.filter((word) => !WORDS_OF_THEIR_OWN.has(word) && word !== `${suffix}S`);
  define(variants, { inName: type === 'ST' || type === 'DR' ? type : suffix.trim() });
}

for (const spellings of groups(`N NORTH NO|S SOUTH SO|E EAST|W WEST|NE NORTHEAST NORTH-EAST
NW NORTHWEST NORTH-WEST|SE SOUTHEAST SOUTH-EAST|SW SOUTHWEST SOUTH-WEST`)) {
  define(spellings, { direction: spellings[0] });
  spellOut(spellings[0], spellings[1]);
}

for (const spellings of groups(`APT APARTMENT APTS APPT APRT CONDO FLAT|STE SUITE SUITES SUIT STES|UNIT UNT UNITS|RM ROOM
# NO NUM NUMBER NBR|SPC SPACE SP|TRLR TRAILER|LOT|BLDG BUILDING BLD BLG|FL FLOOR FLR LEVEL LVL|DEPT DEPARTMENT|HNGR HANGAR
PIER|SLIP|LOCKBOX|DRAWER|BIN|PMB MAILBOX|MS MSC MC MAILSTOP MAILCODE STOP`)) {
  define(spellings, { designator: spellings[0] });
}

for (const spellings of groups(`BSMT BASEMENT|FRNT FRONT|REAR|LBBY LOBBY|LOWR LOWER|UPPR UPPER|OFC OFFICE
PH PENTHOUSE|SIDE|UPSTAIRS|DOWNSTAIRS`)) {
  define(spellings, { designator: spellings[0], standsAlone: true });
}

define('CR SR SH FM US USH STH CTH I IH INTERSTATE TR BUSINESS RR HC HWYS RTS CARR CARRETERA'.split(' '), {
  namesRoute: true,
});
define(
  'COUNTY COUNTRY CO CNTY CTY STATE TOWNSHIP TWP PARISH FARM RANCH FOREST PRIVATE PVT FIRE SERVICE MARKET FM US TOWN BIA'.split(
    ' ',
  ),
  { ownsRoads: true },
);

export function ordinalOf(digits: string): string {
  const ending = /(?<!1)[123]$/.test(digits) ? ['ST', 'ND', 'RD'][Number(digits.at(-1)) - 1] : 'TH';
  return digits.replace(/^0+(?=\d)/, '') + ending;
}

const NUMBER_WORDS = `ONE FIRST|TWO SECOND|THREE THIRD|FOUR FOURTH|FIVE FIFTH|SIX SIXTH|SEVEN SEVENTH|EIGHT EIGHTH
NINE NINTH|TEN TENTH|ELEVEN ELEVENTH|TWELVE TWELFTH|THIRTEEN THIRTEENTH|FOURTEEN FOURTEENTH|FIFTEEN FIFTEENTH
SIXTEEN SIXTEENTH|SEVENTEEN SEVENTEENTH|EIGHTEEN EIGHTEENTH|NINETEEN NINETEENTH|TWENTY TWENTIETH|THIRTY THIRTIETH
FORTY FORTIETH|FIFTY FIFTIETH|SIXTY SIXTIETH|SEVENTY SEVENTIETH|EIGHTY EIGHTIETH|NINETY NINETIETH`;
groups(NUMBER_WORDS).forEach(([cardinal, ordinal], at) => {
  const digits = `${at < 20 ? at + 1 : (at - 17) * 10}`;
  define([cardinal], { cardinal: digits });
  define([ordinal], { ordinal: digits });
  spellOut(ordinalOf(digits), ordinal);
});

for (const spellings of groups('ST SAINT|MT MOUNT|FT FORT|DR DOCTOR|JR JUNIOR|AND &|TOWNSHIP TWP TWNSHP')) {
  define(spellings, { inName: spellings[0] });
}
spellOut('ST', 'SAINT');
