/** A number as Americans write it. Whole ones go without `Intl`, which takes a command 10 ms to load. */
export const withCommas = (number: number): string =>
  Number.isSafeInteger(number) ? `${number}`.replace(/\B(?=(?:\d{3})+$)/g, ',') : number.toLocaleString('en-US');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${withCommas(count)} ${count === 1 ? one : many}`;
