import type { Queryable } from './pool.js';

/**
 * Columns of whole numbers that are not negative, in no order. They are packed by the server, since the driver takes
 * many times longer to make an object of each row. The first must be spread about as evenly as ids are.
 */
export async function readIntegers(
  db: Queryable,
  columns: string[],
  from: string,
  values: unknown[],
): Promise<Uint32Array[]> {
  const { rows } = await db.query<{ packed: Buffer }>(
    `select string_agg(${columns.map((column) => `int4send(${column})`).join(' || ')}, '') as packed
     from ${from} group by ${columns[0]} >> 16`,
    values,
  );
  const packed = Buffer.concat(rows.map((row) => row.packed));
  return columns.map((_, column) => {
    const numbers = new Uint32Array(packed.length / 4 / columns.length);
    for (let row = 0; row < numbers.length; row++)
      numbers[row] = packed.readUInt32BE(4 * (row * columns.length + column));
    return numbers;
  });
}
