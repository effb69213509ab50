/// <reference lib="es2024.string" />
const MAX_DEPTH = 8;
const STRING_OR_LONG_NUMBER = /"(?:[^"\\]|\\.)*"|(?<![\d.eE+-])-?\d{16,}(?![\d.eE])/g;

const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** The cells of a line that holds a JSON object. */
export function cellsOfJson(json: string): Map<string, string> | undefined {
  try {
    // Ids of 16 digits or more, such as the FEC's, would be rounded as numbers.
    const exact = /\d{16}/.test(json)
      ? json.replace(STRING_OR_LONG_NUMBER, (token) => (token.startsWith('"') ? token : `"${token}"`))
      : json;
    const value: unknown = JSON.parse(exact);
    return isObject(value) ? addCells(new Map(), '', value, 0) : undefined;
  } catch {
    return undefined;
  }
}

/** A nested object becomes columns such as `address.city`. A list of one is its value; a longer one stays JSON. */
function addCells(cells: Map<string, string>, prefix: string, object: Record<string, unknown>, depth: number) {
  for (const [key, held] of Object.entries(object)) {
    const column = prefix + key.replaceAll('\0', '').toWellFormed();
    const value: unknown = Array.isArray(held) && held.length <= 1 ? held[0] : held;
    if (isObject(value) && depth < MAX_DEPTH) addCells(cells, `${column}.`, value, depth + 1);
    else if (typeof value === 'string') cells.set(column, value.replaceAll('\0', '').toWellFormed());
    else cells.set(column, value === null || value === undefined ? '' : JSON.stringify(value));
  }
  return cells;
}
