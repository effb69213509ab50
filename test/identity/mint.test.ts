import { describe, expect, test } from 'vitest';
import { formatId, idValue, isFitToMint, kindOfId, readId } from '../../src/identity/id.js';
import { findFounders, mintIds } from '../../src/identity/mint.js';
import { tableOf, valueAt } from '../../src/linkage/table.js';

const kind: any = { name: 'person', foundingKey: (mentions, row) => valueAt(mentions.table, 'voter_id', row) };

/** Each row's id. Rows with one `entity` are one cluster. */
async function mint(rows, taken = new Set<string>(), name = 'person') {
  const clusters = new Map();
  const cluster = Uint32Array.from(rows, ({ entity }, row) => {
    if (!clusters.has(entity ?? row)) clusters.set(entity ?? row, clusters.size);
    return clusters.get(entity ?? row);
  });
  const mentions: any = {
    table: tableOf(rows.map(({ voter_id, given_name }) => ({ voter_id, given_name }))),
    sources: [{ name: 'list' }],
    source: new Uint16Array(rows.length),
    keys: rows.map((row) => row.key),
    part: new Uint8Array(rows.length),
    trust: new Uint8Array(rows.length),
    record: Uint32Array.from(rows, (_, row) => row + 1),
  };
  const founders = findFounders(kind, mentions, cluster, new Uint32Array(clusters.size));
  const [ids] = await mintIds({ kind: name, load: async () => mentions, findTaken: async () => taken }, [founders]);
  return Array.from(cluster, (at) => formatId(name, ids[at]));
}

describe('an id', () => {
  test.each(
    [
      '234567',
      '2345E6',
      '23E456',
      'MAR234',
      '23MAR4',
      '2345AM',
      'MARCH2',
      'SEPT23',
      '23JUNE',
      'JAN2345',
      'SEARCH',
      'EXPORT',
    ].concat(['7FUCK2', 'F4G234', '2KKK45', 'A55H22', 'S3X234']),
  )('is never %s', (id) => expect(isFitToMint(id)).toBe(false));

  test.each(['K7M2PX', 'E23456', '2E3E45', 'AW4N7QD'])('can be %s', (id) => expect(isFitToMint(id)).toBe(true));

  test('is read in either case, and tells its kind', () => {
    expect(readId('person', ' k7m2px ')).toBe('K7M2PX');
    expect(['k7m2px', 'ak7m2px', 'GK7M2PX', 'K7M2P0', 'K7M2P%'].map(kindOfId)).toEqual([
      'person',
      'address',
      'organization',
      undefined,
      undefined,
    ]);
    expect(formatId('bill', idValue('BK7M2PX'))).toBe('BK7M2PX');
  });
});

describe('minting', () => {
  test('derives an id from the voter id, whatever else the entity holds', async () => {
    const [alone] = await mint([{ key: 'z', voter_id: 'NC:1' }]);
    const [joined] = await mint([
      { key: 'a', entity: 'x' },
      { key: 'b', entity: 'x', voter_id: 'NC:1' },
    ]);
    expect(joined).toBe(alone);
    expect(await mint([{ key: 'z', voter_id: 'VA:1' }])).not.toEqual([alone]);
  });

  test('gives the ids that stored data was given', async () => {
    expect(await mint([{ key: '1', voter_id: 'NC:1' }, { key: '1' }])).toMatchInlineSnapshot(`
      [
        "FGNQ3P",
        "9N9SFR",
      ]
    `);
  });

  test('settles collisions the same way in any row order', async () => {
    // About eight pairs of so many collide by chance; the last three collide by design.
    const rows = Array.from({ length: 100_000 }, (_, at) => ({ key: `${at}`, voter_id: `NC:${at}` }) as object);
    rows.push(
      { key: 'again', voter_id: 'NC:7' },
      { key: 'shared', given_name: 'Ann' },
      { key: 'shared', given_name: 'Bo' },
    );
    const ids = await mint(rows);
    expect(new Set(ids).size).toBe(rows.length);
    expect(ids.filter((id) => !/^[2-9A-HJKMNP-Z]{6}$/.test(id) || !Number.isNaN(Number(id)))).toEqual([]);
    expect((await mint(rows.toReversed())).reverse().join()).toBe(ids.join());
  });

  test("does not spell out a person's id in that of another kind founded by the same row", async () => {
    const [person] = await mint([{ key: '1' }]);
    expect((await mint([{ key: '1' }], new Set(), 'organization'))[0]).not.toContain(person);
  });

  test('passes over an id that was ever minted', async () => {
    const rows = [{ key: '1' }];
    const [first] = await mint(rows);
    const [second] = await mint(rows, new Set([first]));
    expect([first, second]).not.toContain((await mint(rows, new Set([first, second])))[0]);
    expect(second).not.toBe(first);
  });
});
