import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { nicknamesOf } from '../../../src/normalize/name/nicknames.js';
import { inferNameOrder } from '../../../src/normalize/name/order.js';
import { LONGEST_NAME, NameParser } from '../../../src/normalize/name/parse.js';
import { PartsParser } from '../../../src/normalize/name/parts.js';
import { phoneticKeys } from '../../../src/normalize/name/phonetic.js';
import { GENERATIONS } from '../../../src/normalize/name/vocabulary.js';
import { words } from '../../../src/normalize/text.js';

/** `given|middle|family|suffix` for a person, and the name in brackets for an organization. */
const brief = (parties) =>
  parties
    .map((p) =>
      p.entity_type === 'person' ? [p.given_name, p.middle_name, p.family_name, p.suffix].join('|') : `[${p.name}]`,
    )
    .join(' + ');
const parse = (text, order?) => new NameParser(order).parse(text);

describe.each([undefined, 'given-first'] as const)('with order %s', (order) => {
  test.each([
    ['Wrenna T. Halloway', 'Wrenna|T|Halloway|'],
    ['HALLOWAY, WRENNA TESS', 'Wrenna|Tess|Halloway|'],
    ['HALLOWAY,WRENNA', 'Wrenna||Halloway|'],
    ['Ashgrove Jr., Lemuel', 'Lemuel||Ashgrove|Jr'],
    ['Lemuel Ashgrove, Jr.', 'Lemuel||Ashgrove|Jr'],
    ['ASHGROVE, LEMUEL, JR', 'Lemuel||Ashgrove|Jr'],
    ['ASHGROVE, JR., LEMUEL', 'Lemuel||Ashgrove|Jr'],
    ['ASHGROVE, LEMUEL P MR. 3RD', 'Lemuel|P|Ashgrove|III'],
    ['ASHGROVE, LEMUEL A THE HON', 'Lemuel|A|Ashgrove|'],
    ['ASHGROVE, LEMUEL V', 'Lemuel|V|Ashgrove|'],
    ['Lemuel Ashgrove V', 'Lemuel||Ashgrove|V'],
    ['ASHGROVE, J.D.', 'J|D|Ashgrove|'],
    ['ASHGROVE, TJ', 'TJ||Ashgrove|'],
    ['Do, Linnet', 'Linnet||Do|'],
    ['Linnet Do', 'Linnet||Do|'],
    ['THANH VAN DO', 'Thanh||Van Do|'],
    ['Linnet Ashgrove, DO', 'Linnet||Ashgrove|'],
    ['Linnet Ashgrove D.O.', 'Linnet||Ashgrove|'],
    ['Hon. Corvin Judge III', 'Corvin||Judge|III'],
    ['JUDGE, CORVIN', 'Corvin||Judge|'],
    ['Judge Corvin Ashgrove', 'Corvin||Ashgrove|'],
    ['Major Ashgrove', 'Major||Ashgrove|'],
    ['Ann Mayor', 'Ann||Mayor|'],
    ['Van Ashgrove', 'Van||Ashgrove|'],
    ['Linnet van der Ashgrove', 'Linnet||van der Ashgrove|'],
    ['VAN DE WATER, LINNET', 'Linnet||Van De Water|'],
    ['Maria del Carmen Ashgrove', 'Maria|del Carmen|Ashgrove|'],
    ['Linnet St.Clair', 'Linnet||St. Clair|'],
    ['Commissioner Ashgrove', '||Ashgrove|'],
    ['Mayor Pro Tem Linnet Ashgrove', 'Linnet||Ashgrove|'],
    ['State Sen. Linnet Ashgrove (D-VT)', 'Linnet||Ashgrove|'],
    ['School Board President Linnet Ashgrove', 'Linnet||Ashgrove|'],
    ['Linnet Ashgrove, City Manager', 'Linnet||Ashgrove|'],
    ["KE'ALA O'DUNNAGH-MCPHAIL", "Ke'ala||O'Dunnagh-McPhail|"],
    ['JOSÉ NÚÑEZ-ÁLAMO', 'José||Núñez-Álamo|'],
    ['DeShawn macias', 'DeShawn||Macias|'],
    ['王伟', '||王伟|'],
    ['ASHGROVE LINNET J TRUSTEE', 'Linnet|J|Ashgrove|'],
    ['ASHGROVE/LINNET J', 'Linnet|J|Ashgrove|'],
    ['Estate of Linnet Ashgrove', 'Linnet||Ashgrove|'],
    ['Linnet Ashgrove c/o Tarn Holdings LLC', 'Linnet||Ashgrove|'],
    ['Corvin & Linnet Ashgrove', 'Corvin||Ashgrove| + Linnet||Ashgrove|'],
    ['Corvin L. and Mary Ann Ashgrove', 'Corvin|L|Ashgrove| + Mary|Ann|Ashgrove|'],
    ['Corvin Ashgrove Jr & Linnet Tarnwell', 'Corvin||Ashgrove|Jr + Linnet||Tarnwell|'],
    ['John Ashgrove and Mary', 'John||Ashgrove| + Mary||Ashgrove|'],
    ['ASHGROVE CORVIN L & LINNET A', 'Corvin|L|Ashgrove| + Linnet|A|Ashgrove|'],
    ['ASHGROVE, CORVIN & LINNET', 'Corvin||Ashgrove| + Linnet||Ashgrove|'],
    ['VAN TARN, CORVIN & ASHGROVE, LINNET', 'Corvin||Van Tarn| + Linnet||Ashgrove|'],
    ['Mr. & Mrs. Corvin Ashgrove', 'Corvin||Ashgrove|'],
    ['CHURCH, CORVIN', 'Corvin||Church|'],
    ['Mary A. Church', 'Mary|A|Church|'],
    ['ASHGROVE, CHARITY', 'Charity||Ashgrove|'],
    ['Charity Ashgrove', 'Charity||Ashgrove|'],
    ['Ann Tarn <ann@example.com>', 'Ann||Tarn|'],
    ['<img src=x onerror=alert(1)>', '||<img src=x onerror=alert(1)>|'],
    ['Ann12 Tarn12', 'Ann12||Tarn12|'],
    ['PAGE, J', 'J||Page|'],
    ['Hoa Ashgrove', 'Hoa||Ashgrove|'],
  ])('%s is %s', (text, expected) => expect(brief(parse(text, order))).toBe(expected));

  test.each([
    'CORVIN BAPTIST CHURCH',
    'Ashgrove & Tarnwell',
    'Ashgrove, Miller & Tarnberg',
    'John Ashgrove & Sons',
    'John & Mary Ashgrove Family Trust',
    'Ashgrove Real Estate',
    'Friends of Linnet Ashgrove',
    'Ashgrove for Mayor',
    'Tarn, L.L.C.',
    "Linnet's Kitchen",
    'General Electric',
    'Tarnwell Cardiology',
    'CITY OF TARNWELL',
    'AT&T',
  ])('%s is an organization', (text) => expect(brief(parse(text, order))).toBe(`[${text}]`));

  test.each([
    'OWNER OF RECORD',
    'Hours of Operation',
    'Current Resident',
    'N/A',
    '',
    '---',
    '12345',
    'City Manager',
    'Speaker 2',
    'Home Page',
    'a@example.com',
    '12 Tarn Street',
  ])('"%s" is no name', (text) => expect(parse(text, order)).toEqual([]));
});

test.each([
  ['ASHGROVE LINNET', 'Linnet||Ashgrove|'],
  ['ASHGROVE LEMUEL V', 'Lemuel|V|Ashgrove|'],
  ['ASHGROVE JR LEMUEL PAUL', 'Lemuel|Paul|Ashgrove|Jr'],
  ['ASHGROVE J LEMUEL', 'J|Lemuel|Ashgrove|'],
  ['ASHGROVE LEMUEL M D', 'Lemuel|M D|Ashgrove|'],
  ['DE LA TARN MARIA E', 'Maria|E|De La Tarn|'],
  ['O TARN KATE', 'Kate||O Tarn|'],
  ['LE THANH HOA', 'Thanh|Hoa|Le|'],
  ['LA TARN MARIE', 'Marie||La Tarn|'],
  ['GARCIA LOPEZ MARIA', 'Maria||Garcia Lopez|'],
  ['BISHOP LINNET', 'Linnet||Bishop|'],
  ['CHURCH CORVIN', 'Corvin||Church|'],
  ['ASHGROVE LINNET ET AL', 'Linnet||Ashgrove|'],
  ['ASHGROVE CORVIN & WIFE', 'Corvin||Ashgrove|'],
  ['ASHGROVE CORVIN ET UX LINNET', 'Corvin||Ashgrove| + Linnet||Ashgrove|'],
  ['ASHGROVE CORVIN & LINNET TRUSTEES', 'Corvin||Ashgrove| + Linnet||Ashgrove|'],
  ['ASHGROVE CORVIN & ASHGROVE LINNET', 'Corvin||Ashgrove| + Linnet||Ashgrove|'],
  ['ASHGROVE CORVIN & TARNWELL LINNET A', 'Corvin||Ashgrove| + Linnet|A|Tarnwell|'],
  ['ASHGROVE LINNET TRUSTEE OF THE TARN TRUST', 'Linnet||Ashgrove| + [THE TARN TRUST]'],
  ['ASHGROVE LINNET LIVING TRUST', '[ASHGROVE LINNET LIVING TRUST]'],
])('on a roll of owners, %s is %s', (text, expected) => expect(brief(parse(text, 'family-first'))).toBe(expected));

test('a share of a deed shows that the family name leads', () => {
  expect(brief(parse('ASHGROVE LINNET 1/2 INT & ASHGROVE FAMILY TRUST'))).toBe(
    'Linnet||Ashgrove| + [ASHGROVE FAMILY TRUST]',
  );
});

test('a lone word that nobody bears is a brand, except in a list of people', () => {
  expect(brief(parse('Zyntrexa'))).toBe('[Zyntrexa]');
  expect(brief(parse('Zyntrexa', 'given-first'))).toBe('||Zyntrexa|');
});

test('in a list of people, an English word after a given name is a family name', () => {
  expect(brief(parse('Ann Imaginary', 'given-first'))).toBe('Ann||Imaginary|');
});

test("a source's own word that a row is a person wins", () => {
  expect(brief(new NameParser().parse('ASHGROVE, LINNET MEDIA', true))).toBe('Linnet|Media|Ashgrove|');
});

test.each([
  ['ASHGROVE, KEVIN "PAT"', { given_name: 'Kevin', middle_name: '', nickname: 'Pat' }],
  ["ASHGROVE, FRANCIS 'QUICO' J", { middle_name: 'J', nickname: 'Quico' }],
  ['Kevin “Pat” Ashgrove (Jr.)', { nickname: 'Pat', suffix: 'Jr' }],
  ['"Kevin Ashgrove"', { given_name: 'Kevin', nickname: '' }],
  ["Ke'ala O'Tarn", { nickname: '' }],
  ['Dr. Ann Tarn, Ph.D. (deceased)', { title: 'Dr', credentials: 'Ph.D.', notes: 'deceased', nickname: '' }],
])('%s keeps what stands beside the name', (text, expected) => expect(parse(text)).toMatchObject([expected]));

test.each([
  [['LEMUEL P', '', 'ASHGROVE JR', ''], 'Lemuel|P|Ashgrove|Jr'],
  [['Dr. Lemuel', 'NMN', 'Ashgrove, M.D.', 'jr.'], 'Lemuel||Ashgrove|Jr'],
  [['LEMUEL P', 'PAUL', 'VAN TARN', '3'], 'Lemuel|Paul|Van Tarn|III'],
  [['Corvin & Linnet', '', 'Ashgrove', ''], 'Corvin||Ashgrove| + Linnet||Ashgrove|'],
  [['Nan', 'NULL', 'Null', ''], 'Nan||Null|'],
  [['Charity', '', 'Center', ''], 'Charity||Center|'],
  [['Major', '', 'Judge', ''], 'Major||Judge|'],
  [['', '', 'Ashgrove, Linnet', ''], 'Linnet||Ashgrove|'],
  [['', '', 'Tarn Holdings LLC', ''], '[Tarn Holdings LLC]'],
  [['Current', '', 'Resident', ''], ''],
])('the parts %j are %s', ([first, middle, last, suffix], expected) => {
  expect(brief(new PartsParser().parse({ first, middle, last, suffix }))).toBe(expected);
});

describe('any text', () => {
  const pieces =
    `Ann LINNET Ashgrove J J.R. van DE O Dr. Mr Mrs Judge Jr III V DO PhD trustee et al ux estate of the & and ,
    / ( ) " ' c/o 1/2 12 Church LLC Trust State Núñez O'Tarn Mary-Jo ; wife`.split(/\s+/);
  const names = fc.array(fc.constantFrom(...pieces), { maxLength: 9 }).map((parts) => parts.join(' '));
  const orders = fc.constantFrom(undefined, 'given-first', 'family-first');

  test('parses without throwing, whole or in parts', () => {
    const texts = fc.oneof(names, fc.string({ unit: 'binary' }));
    const isParty = (party) => ['person', 'organization'].includes(party.entity_type);
    const whole = (text, order) => parse(text, order).every(isParty);
    const parted = (first, middle, last, suffix) =>
      new PartsParser().parse({ first, middle, last, suffix }).every(isParty);
    fc.assert(fc.property(texts, orders, whole), { seed: 1, numRuns: 3000 });
    fc.assert(fc.property(texts, texts, texts, texts, parted), { seed: 1, numRuns: 1000 });
  });

  test('loses no word, but for the one that joins two parties', () => {
    const letters = (text) => words(text).map((word) => GENERATIONS.get(word)?.toLowerCase() ?? word);
    const keepsWords = (text, order) => {
      const parties = parse(text, order);
      const kept = parties.flatMap((party) => letters(Object.values(party).slice(1).join(' ')));
      const lost = letters(text).filter(
        (word) => !kept.includes(word) && !(parties.length > 1 && /^(and|of)$/.test(word)),
      );
      if (parties.length > 0) expect(lost).toEqual([]);
    };
    fc.assert(fc.property(names, orders, keepsWords), { seed: 1, numRuns: 5000 });
  });

  test('is no name past the limit of length', () => {
    expect(parse(`Ann ${'a'.repeat(LONGEST_NAME - 4)}`)).toHaveLength(1);
    expect(parse(`Ann ${'a'.repeat(LONGEST_NAME)}`)).toEqual([]);
  });
});

test("a file's order is inferred from its names, and not from a few strays", () => {
  expect(inferNameOrder(['ASHGROVE LINNET A', 'TARN MARY', 'TARN HOLDINGS LLC'])).toBe('family-first');
  expect(inferNameOrder(['Linnet A Ashgrove', 'Mary Tarn'])).toBe('given-first');
  expect(inferNameOrder([...Array(100).fill('TARN, MARY'), 'TARN MARY'])).toBe('given-first');
  expect(inferNameOrder([])).toBe('given-first');
});

test('nicknames go both ways, but do not chain', () => {
  expect(nicknamesOf('margaret')).toContain('peggy');
  expect(nicknamesOf('al')).toEqual(expect.arrayContaining(['albert', 'alfred']));
  expect(nicknamesOf('albert')).not.toContain('alfred');
  expect(nicknamesOf('constructor')).toEqual([]);
});

test('names that sound alike share a phonetic key', () => {
  expect(phoneticKeys('Núñez').primary).toBe(phoneticKeys('NUNES').primary);
  expect(phoneticKeys('Smith').alternate).toBe(phoneticKeys('Schmidt').primary);
  expect(phoneticKeys('Smith').primary).not.toBe(phoneticKeys('Tarn').primary);
});
