import { expect, test } from 'vitest';
import { normalizeDomain, parseWebsite } from '../../src/normalize/domain.js';

test.each([
  ['https://www.asdk12.org/Page/1', 'asdk12.org'],
  ['HTTP://WWW.ASDK12.ORG.', 'asdk12.org'],
  ['http//asdk12.org', 'asdk12.org'],
  ['clerk@mail.tarnwick.gov', 'tarnwick.gov'],
  ['www.kirksville.k12.mo.us', 'kirksville.k12.mo.us'],
  ['https://www.ci.tarnwick.mn.us/', 'ci.tarnwick.mn.us'],
  ['https://gis.co.tarnwick.mn.us/', 'co.tarnwick.mn.us'],
  ['tarnwick.wordpress.com', 'tarnwick.wordpress.com'],
  ['https://tarnwick.wixsite.com/home', 'tarnwick.wixsite.com'],
  ['https://sites.google.com/view/tarnwick', ''],
  ['facebook.com/tarnwick', ''],
  ['wordpress.com', ''],
  ['k12.mo.us', ''],
  ['http://192.0.2.1/', ''],
  ['N/A', ''],
  ['not.available', ''],
  ['javascript://tarnwick.gov/%0Aalert(1)', ''],
])('the domain of %s is "%s"', (website, domain) => {
  expect(normalizeDomain(website)).toBe(domain);
});

test('a home page is told from a page on somebody else’s site', () => {
  expect(parseWebsite('tarnwick.gov/index.html')).toMatchObject({ hasPath: false });
  expect(parseWebsite('http://fennickcounty.gov/towns/tarnwick/')).toMatchObject({
    url: 'http://fennickcounty.gov/towns/tarnwick',
    hasPath: true,
  });
});
