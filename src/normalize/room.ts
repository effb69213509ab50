/** The array if it has this length, and else a copy with twice that. */
export function withRoom<Numbers extends Int32Array | Uint32Array>(numbers: Numbers, length: number): Numbers {
  if (length <= numbers.length) return numbers;
  const grown = new (numbers.constructor as new (length: number) => Numbers)(2 * length);
  grown.set(numbers);
  return grown;
}
