import { continuing, introducesRoute, isIdentifier, withoutLeadingZeros, type Token } from './tokens.js';

export interface UnitPart {
  /** '' where the identifier stood alone. */
  designator: string;
  id: string;
}

/** People use these for one another, so they are no part of a unit's identity. */
const INTERCHANGEABLE = new Set(['', '#', 'APT', 'STE', 'UNIT', 'RM', 'SPC', 'TRLR', 'LOT', 'PMB']);
/** These take a word as well as a number: `APT GARDEN`. The rest are also names of streets and states. */
const TAKES_A_WORD = new Set(['#', 'APT', 'STE', 'UNIT', 'BLDG']);
const ORDINAL = /^(\d+)(?:ST|ND|RD|TH)$/;

/** `20 C`, `20-C` and `020C` are one identifier; `1-2` and `12` are two. */
export function unitId(tokens: readonly Token[]): string {
  const id = tokens.map(({ text, is }) => (is.standsAlone ? is.designator : is.direction || text)).join('-');
  return withoutLeadingZeros(id.includes('-') ? id.replace(/(?<=\d)-(?=[A-Z]\b)|(?<=\b[A-Z])-(?=\d)/g, '') : id);
}

const floorNumber = ({ text, is }: Token): string => is.ordinal || is.cardinal || (ORDINAL.exec(text)?.[1] ?? '');

/** `3RD FLOOR`, or `3 FLOOR` with no number after it. */
function floorAt(tokens: readonly Token[], at: number): string {
  if (continuing(tokens, at + 1)?.is.designator !== 'FL') return '';
  const { text } = tokens[at];
  if (text === 'GROUND' || text === 'TOP') return text;
  const isPlainNumber = at > 0 && /^\d{1,3}$/.test(text) && !introducesRoute(tokens, at - 1);
  const isNumberedAfter = /^\d{1,2}$/.test(continuing(tokens, at + 2)?.text ?? '');
  return isNumberedAfter ? '' : floorNumber(tokens[at]) || (isPlainNumber ? text : '');
}

/** Just after a house number or a direction, `PIER`, `FRONT` and `NO` begin the street's name. */
function beginsStreetName(tokens: readonly Token[], at: number): boolean {
  if (at === 0 || tokens[at].afterBreak) return false;
  const numberAt = tokens[at - 1].is.direction ? at - 2 : at - 1;
  return numberAt === 0 && tokens[0].hasDigit;
}

/** `DIXIE HWY` has its name already, so `#12` after it is a unit; after `STATE HWY` it is the name. */
function isNamedRoad(tokens: readonly Token[], typeAt: number): boolean {
  const name: Token | undefined = tokens[typeAt - 1];
  return name !== undefined && !name.hasDigit && !name.is.direction && !name.is.ownsRoads && name.text.length > 3;
}

/** In `GRANGE BUILDING 40 TARN ST`, the number is the street's. */
function isHouseNumberAfterName(tokens: readonly Token[], at: number): boolean {
  const [name, number, word] = [
    tokens[at - 1] as Token | undefined,
    continuing(tokens, at + 1),
    continuing(tokens, at + 2),
  ];
  if (!name || name.hasDigit || name.is.type || tokens[0].hasDigit || !number?.hasDigit || !word || word.hasDigit)
    return false;
  return tokens.slice(at + 3, at + 6).some(({ is }) => is.endsStreet);
}

/** The unit that begins at `at`, if one does, and where it ends. */
export function unitAt(tokens: readonly Token[], at: number): { part: UnitPart; end: number } | undefined {
  const floor = floorAt(tokens, at);
  if (floor) return { part: { designator: 'FL', id: floor }, end: at + 2 };

  const { is, text, afterBreak } = tokens[at];
  let { designator } = is;
  let idAt = at + 1;
  if (text === 'MAIL' && /^(STOP|CODE|DROP)$/.test(continuing(tokens, idAt)?.text ?? ''))
    [designator, idAt] = ['MS', at + 2];
  if (!designator) return undefined;

  if (designator === '#' && !afterBreak && introducesRoute(tokens, at - 1) && !isNamedRoad(tokens, at - 1))
    return undefined;
  if (beginsStreetName(tokens, at) && !(text === '#' || designator === 'APT' || designator === 'UNIT'))
    return undefined;
  if (tokens[idAt]?.is.designator === '#' && isIdentifier(tokens[idAt + 1])) idAt++;

  const id: Token | undefined = is.standsAlone ? continuing(tokens, idAt) : tokens[idAt];
  if (id && designator === 'APT' && floorAt(tokens, idAt)) {
    return { part: { designator: 'FL', id: floorAt(tokens, idAt) }, end: idAt + 2 };
  }
  if (is.standsAlone && (!id || id.is.designator)) {
    const followsName =
      at > 0 &&
      !afterBreak &&
      !tokens[at - 1].is.type &&
      !tokens[at - 1].is.direction &&
      tokens[at - 1].is.designator !== 'FL';
    return followsName && !tokens[at - 1].hasDigit ? undefined : { part: { designator, id: '' }, end: idAt };
  }
  if (!id) return undefined;
  const next = continuing(tokens, idAt + 1);
  if (isHouseNumberAfterName(tokens, at)) return undefined;
  const isWord = !isIdentifier(id);
  if (isWord && (!TAKES_A_WORD.has(designator) || text === 'NO' || is.type || id.afterBreak || id.text === '#'))
    return undefined;
  if (isWord && (id.is.endsStreet || beginsStreetName(tokens, at))) return undefined;
  // `OFFICE BUILDING` ends a name, and the word after it is the town.
  if (isWord && designator === 'BLDG' && !afterBreak && at > 0 && !tokens[at - 1].is.type) return undefined;
  if (isWord && next && !isIdentifier(next) && !next.is.designator) return undefined;
  if (designator === 'FL') return { part: { designator, id: floorNumber(id) || unitId([id]) }, end: idAt + 1 };

  // A letter and a number, in either order, make one identifier when nothing follows that could be a street.
  const after = continuing(tokens, idAt + 2);
  const completes = id.hasDigit ? next?.text.length === 1 || Boolean(next?.is.direction) : next?.hasDigit;
  const isPair = completes && !next?.is.designator && next?.text !== '&' && (!after || after.is.designator);
  const end = idAt + (isPair ? 2 : 1);
  return { part: { designator, id: (isWord && !isPair && id.is.cardinal) || unitId(tokens.slice(idAt, end)) }, end };
}

const RANKS = ['BLDG', 'FL'];
const rankOf = ({ designator }: UnitPart): number =>
  RANKS.includes(designator) ? RANKS.indexOf(designator) : RANKS.length + (INTERCHANGEABLE.has(designator) ? 0 : 1);

/** `unit` identifies it, in one order and without `APT` or `STE`; `unit_label` is how an envelope shows it. */
export function joinUnits(parts: readonly UnitPart[]): { unit: string; unit_label: string } {
  const ids = new Set<string>();
  const labels: string[] = [];
  for (const { designator, id } of parts.toSorted((a, b) => rankOf(a) - rankOf(b))) {
    const label = designator === '' || designator === '#' ? `#${id}` : `${designator} ${id}`.trimEnd();
    const identity = INTERCHANGEABLE.has(designator) ? id : label;
    // Files repeat the unit of the street line in a column of its own.
    if (!ids.has(identity)) labels.push(label);
    ids.add(identity);
  }
  return { unit: [...ids].join(' '), unit_label: labels.join(' ') };
}
