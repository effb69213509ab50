export const number = (value: number): string => value.toLocaleString('en-US');

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

/** Never rounds a doubt up to certainty, or a few down to none. */
export function percent(share: number): string {
  if (share > 0.999 && share < 1) return '>99.9%';
  if (share > 0 && share < 0.001) return '<0.1%';
  return `${Number((100 * share).toFixed(1))}%`;
}

export const moment = (iso: string): string =>
  new Date(iso).toLocaleString('en-US', { dateStyle: 'medium', timeStyle: 'short' });

const ACRONYMS = /\b(id|ein|zip|url|geoid|fips|nces|po)(?=5?\b)/g;

/** `voter_id` as `Voter ID`. */
export function label(name: string): string {
  const words = name.replaceAll('_', ' ').replace(ACRONYMS, (word) => word.toUpperCase());
  return (words.charAt(0).toUpperCase() + words.slice(1)).replace('ZIP5', 'ZIP');
}

export const joined = (parts: readonly (string | number | false | null | undefined)[], separator = ' · '): string =>
  parts.filter(Boolean).join(separator);
