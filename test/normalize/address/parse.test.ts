import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { lexemeOf } from '../../../src/normalize/address/lexicon.js';
import { parseAddress } from '../../../src/normalize/address/parse.js';

const PARTS = ['street_number', 'street_name', 'unit', 'po_box', 'city', 'state', 'zip5'];
const partsOf = (text) => PARTS.map((part) => parseAddress(text)[part] ?? '').join('|');
const keyOf = (text) => parseAddress(text).match_key;

describe('parts', () => {
  test.each([
    ['640 Fennick Avenue, Apt. 12, Portland, Maine 04101-2210', '640|FENNICK AVE|12||PORTLAND|ME|04101'],
    ['88 County Road 4127', '88|COUNTY RD 4127|||||'],
    ['88 State Highway 12 Suite 3', '88|STATE HWY 12|3||||'],
    ['N71 W20455 Larkmoor Dr', 'N71 W20455|LARKMOOR DR|||||'],
    ['12 1/2 Tarn St', '12 1/2|TARN ST|||||'],
    ['12½ Tarn St', '12 1/2|TARN ST|||||'],
    ['19 Alma E. Verrick Blvd', '19|ALMA E VERRICK BLVD|||||'],
    ['400 E St', '400|E ST|||||'],
    ['400 East Street', '400|EAST ST|||||'],
    ['400 Avenue E', '400|AVE E|||||'],
    ['144 S 500 E', '144|S 500 E|||||'],
    ['7 St Brennoc Ct, Avon CT', '7|ST BRENNOC CT|||AVON|CT|'],
    ['7 Brennoc Ct', '7|BRENNOC CT|||||'],
    ['7 Brennoc St NE', '7|BRENNOC ST NE|||||'],
    ['7 Brennoc St Omaha NE', '7|BRENNOC ST|||OMAHA|NE|'],
    ['20 Fennick Pl St Louis MO', '20|FENNICK PL|||ST LOUIS|MO|'],
    ['20 Fennick Rd Larkmoor Falls VT 05602', '20|FENNICK RD|||LARKMOOR FALLS|VT|05602'],
    ['20 Fennick Rd West Palm Beach FL', '20|FENNICK RD|||WEST PALM BEACH|FL|'],
    ['20 Fennick Rd, N.W., Washington, D.C. 20007, USA', '20|FENNICK RD NW|||WASHINGTON|DC|20007'],
    ['20 W Washington', '20|W WASHINGTON|||||'],
    ['20 Fennick Dr, FL 37', '20|FENNICK DR|FL 37||||'],
    ['20 Front St Rear', '20|FRONT ST|REAR||||'],
    ['20 Fennick Ave 4B', '20|FENNICK AVE|4B||||'],
    ['Suite 9, Larkmoor Clinic, 20 Fennick Ave', '20|FENNICK AVE|9||||'],
    ['Grange Building 20 Fennick Ave', '20|FENNICK AVE|||||'],
    ['20Fennick St.Avon,CT06001', '20|FENNICK ST|||AVON|CT|06001'],
    ['20 - 24 Fennick St', '20-24|FENNICK ST|||||'],
    ['1 Larkmoor Center 40 Tarn St', '40|TARN ST|||||'],
    ['8 The Green, 3rd Floor Rear', '8|THE GREEN|FL 3 REAR||||'],
    ['12 Tarn Office Building Washington DC', '12|TARN OFFICE BUILDING|||WASHINGTON|DC|'],
    ['9 Tarn St, Roswell, Georgia, GA', '9|TARN ST|||ROSWELL|GA|'],
    ['9 Tarn St, New York, NY', '9|TARN ST|||NEW YORK|NY|'],
    ['9 N Tarn Chicago', '9|N TARN|||CHICAGO||'],
    ['9th and Tarn', '|9TH & TARN|||||'],
    ['9 Tarn St, Chicago, Cook County, IL 60601', '9|TARN ST|||CHICAGO|IL|60601'],
    ['9 Tarn Dr W Bloomfld MI 48322', '9|TARN DR|||W BLOOMFLD|MI|48322'],
    ['9 Tarn Rd NE Larkmoor Place', '9|TARN RD NE|||||'],
    ['1 Larkmoor Park Tower 5', '1|LARKMOOR PARK|TOWER-5||||'],
    ['Tarn Street Station, PO Box 7', '|||7|||'],
    ['659 Boulevard', '659|BOULEVARD|||||'],
    ['Apt 4 20 Fennick Ave', '20|FENNICK AVE|4||||'],
    ['P.O. Box 77, Avon, CT 06001', '|||77|AVON|CT|06001'],
    ['Rural Route 3, Box 77', '|||RR 3 BOX 77|||'],
    ['PSC 802 Box 74, APO AE 09499', '|||PSC 802 BOX 74|APO|AE|09499'],
    ['PO Box 60601', '|||60601|||'],
    ['40 Box Elder Ln', '40|BOX ELDER LN|||||'],
    ['9 Tarn St, Portland, ME 4101', '9|TARN ST|||PORTLAND|ME|04101'],
    ['9 Tarn St, Austin, TX 4101', '9|TARN ST|||AUSTIN|TX|'],
    ['9 Calle Peñón, San Juan, PR 00901', '9|CALLE PENON|||SAN JUAN|PR|00901'],
    ['', '||||||'],
  ])('%s', (text, parts) => expect(partsOf(text)).toBe(parts));

  test.each(
    'Condo Lot Pier Front Unit Suite Box Drawer Floor Park North Court Rear Stop Mile County One Virginia No'.split(
      ' ',
    ),
  )('a street can be called %s', (name) => {
    expect(partsOf(`200 ${name} Ave Apt 8, Avon, CT`)).toBe(`200|${name.toUpperCase()} AVE|8||AVON|CT|`);
    expect(partsOf(`200 W ${name} Ave Avon CT`)).toBe(`200|W ${name.toUpperCase()} AVE|||AVON|CT|`);
  });

  test('words that are no part of the address are kept aside', () => {
    expect(parseAddress('c/o Odell Quillfeather, 9 Tarn St, Austin, TX 4101').extra).toBe(
      'C/O ODELL QUILLFEATHER, 4101',
    );
  });
});

describe('match keys', () => {
  test.each([
    [['640 Fennick Ave #12', '640 FENNICK AVENUE APT 12', '640 Fennick Av., Unit #012', '640 Fennick Ave Apt12']],
    [['P.O. Box 77', 'POB 77', 'Post Office Box #77', 'p o box 77', 'Box 77']],
    [['RR 3 BOX 77', 'R.R. #3 Box 77', 'Rural Route 3 Box 77']],
    [['5 North First Street', '5 N. 1st St.', '5 N 1 ST']],
    [['5 Twenty-First Ave', '5 21st Avenue']],
    [['5 Saint James Ct', '5 St. James Court']],
    [['5 Mount Tarn Rd', '5 Mt Tarn Road']],
    [['5 Lake Shore Dr', '5 Lakeshore Drive', '5 Lk Shore Dr']],
    [['88 County Road 12', '88 CR 12', '88 Co. Rd. 12', '88 CR-12', '88 County Rd #12']],
    [['88 US Highway 1 North', '88 U.S. 1 N', '88 US-1 N', '88 United States Highway 1 N']],
    [['5 Dr. Martin Luther King, Jr. Blvd', '5 MLK Blvd']],
    [['109-A Tarn Sq', '109A Tarn Square', '109 A Tarn Sq']],
    [['N71 W20455 Larkmoor Dr', 'N71W20455 Larkmoor Dr']],
    [['One Tarn Plaza', '1 Tarn Plz']],
    [['5 Tarn St, 3rd Floor', '5 Tarn St Fl 3', '5 Tarn St, Third Floor']],
    [['5 Tarn St Bldg 2 Apt 20-C', '5 Tarn St #20 C, Building 2']],
    [['5 Tarn St, St. Louis, MO', '5 Tarn St, Saint Louis, Missouri']],
    [['5 Tarn St, Avon, CT 06001-1234', '5 Tarn St 06001']],
  ])('%j are one address', (spellings) => {
    expect(keyOf(spellings[0])).not.toBeNull();
    expect(spellings.map(keyOf)).toEqual(spellings.map(() => keyOf(spellings[0])));
  });

  test('addresses that differ in any part have different keys', () => {
    const addresses = [
      ...['88 County Road 4127', '88 County Road 4128', '88 State Road 4127', '88 Hwy 4127', '88 Hwy 4128'],
      ...['640 Fennick Ave', '640 Fennick Ave Apt 12', '640 Fennick Ave Apt 14', '640 Fennick Ave Fl 12'],
      ...['640 Fennick Ave #1-2', '640 Fennick Ave Rear', '640 Fennick St', '640 N Fennick Ave', '640 Fennick Ave N'],
      ...['12 Tarn St', '12 1/2 Tarn St', '12A Tarn St', '400 E St', '400 East St', '5 N Orton Rd', '5 Norton Rd'],
      ...['PO Box 77', 'RR 3 Box 77', 'RR 4 Box 77', 'HC 3 Box 77', '12 Tarn St 04101', '12 Tarn St 04102'],
    ];
    expect(new Set(addresses.map(keyOf).filter(Boolean)).size).toBe(addresses.length);
  });

  test.each([
    'Fennick Ave, Avon, CT 06001',
    '0 Fennick Ave',
    'RR 3',
    'Broadway',
    'Avon, CT 06001',
    'General Delivery',
    'N/A',
  ])('%s is no single address, so it has no key', (text) => expect(keyOf(text)).toBeNull());
});

describe('any input', () => {
  const seeded = { seed: 20270102, numRuns: 3000 };
  const grammar = fc.constantFrom(
    ...'N E SW St Ave Rd Hwy County Apt # Ste Fl Floor Rear Bldg PO Box RR & and c/o , , CT NE TX ME Ext US'.split(' '),
    ...['Portland', 'New York', 'Ste Genevieve', '1/2', 'A', '-', '.', '2nd', 'One', 'USA', 'Mile', 'Jr', 'No'],
  );
  const invented = fc.stringMatching(/^[QXZ][AEIOU][QXZ]{2,4}$/);
  const digits = fc.integer({ min: 1, max: 99998 }).map(String);
  const texts = fc.array(fc.oneof(grammar, grammar, invented, digits), { maxLength: 12 });

  test('never throws', () => {
    fc.assert(
      fc.property(fc.string({ unit: 'binary' }), (text) => 'match_key' in parseAddress(text)),
      seeded,
    );
  });

  test('keeps every number and every word of a name', () => {
    fc.assert(
      fc.property(texts, (words) => {
        const { match_key: _, ...parts } = parseAddress(words.join(' '));
        const kept = Object.values(parts).join(' ');
        const telling = words.filter((word) => /^(\d+|[QXZ][A-Z]+)$/.test(word) && !lexemeOf(word).type);
        for (const word of telling) expect(kept).toContain(word);
      }),
      seeded,
    );
  });

  // Work that grew with the square of these lengths would run out of time.
  test.each(['1 ', 'A. ', 'Apt 1 ', 'St, ', 'Box ', '9', '#', 'NE ', '1-', '1 Q, '])('reads 40,000 of %j', (piece) => {
    expect(parseAddress(`${piece.repeat(40_000)}, Avon, CT 06001`).zip5).toBe('06001');
  });
});
