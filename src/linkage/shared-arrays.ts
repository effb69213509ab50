import { sumOf } from '../normalize/sum.js';

interface ArrayType<T> {
  new (buffer: ArrayBufferLike): T;
  new (length: number): T;
  BYTES_PER_ELEMENT: number;
}

/** Below this, copying an array to a thread costs less than allocating shared memory. */
const SHARED_FROM = 20_000;
const NARROW_FROM = 100_000;

/** An array that threads can read without a copy. */
export const sharedArray = <T>(Type: ArrayType<T>, length: number): T =>
  length < SHARED_FROM ? new Type(length) : new Type(new SharedArrayBuffer(length * Type.BYTES_PER_ELEMENT));

export const sharedIntegers = (length: number): Uint32Array => sharedArray<Uint32Array>(Uint32Array, length);

export type Codes = Uint8Array | Uint16Array | Uint32Array;

/** Room for codes below `distinct`. Only long arrays are narrowed: code that meets several types compiles more slowly. */
export function sharedCodes(length: number, distinct: number): Codes {
  if (length < NARROW_FROM || distinct > 1 << 16) return sharedIntegers(length);
  return sharedArray<Codes>(distinct > 1 << 8 ? Uint16Array : Uint8Array, length);
}

/** Moves each value to its row in `rowOf`. It jumps about in memory only for values that are not 0. */
export function scatter(values: Uint32Array, rowOf: Uint32Array): Uint32Array {
  const scattered = sharedIntegers(rowOf.length);
  for (let at = 0; at < rowOf.length; at++) if (values[at] !== 0) scattered[rowOf[at]] = values[at];
  return scattered;
}

/** The values at `places`. Alone in a loop, reads from all over memory overlap, where among other work each would wait. */
export function gather<Into extends Codes>(values: ArrayLike<number>, places: ArrayLike<number>, into: Into): Into {
  for (let at = 0; at < places.length; at++) into[at] = values[places[at]];
  return into;
}

export const gathered = (values: ArrayLike<number>, places: ArrayLike<number>): Uint32Array =>
  gather(values, places, new Uint32Array(places.length));

export function concatArrays<T extends Codes | Float64Array>(Type: ArrayType<T>, pieces: readonly T[]): T {
  const all = new Type(sumOf(pieces, ({ length }) => length));
  let start = 0;
  for (const piece of pieces) {
    all.set(piece, start);
    start += piece.length;
  }
  return all;
}

export const concatIntegers = (pieces: readonly Uint32Array[]): Uint32Array =>
  concatArrays<Uint32Array>(Uint32Array, pieces);

export function sequence(length: number): Uint32Array {
  const numbers = new Uint32Array(length);
  for (let at = 0; at < length; at++) numbers[at] = at;
  return numbers;
}
