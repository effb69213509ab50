import { createRequire } from 'node:module';

let tldts: typeof import('tldts') | undefined;

/** The Public Suffix List is large and most files have no website, so it is read on first use. */
const parseUrl = (url: string) =>
  (tldts ??= createRequire(import.meta.url)('tldts') as typeof import('tldts')).parse(url, {
    allowPrivateDomains: true,
  });

/** Domains under which unrelated customers have pages, profiles or mailboxes. */
const SHARED_HOSTS = new Set(
  `google.com goo.gl gmail.com yahoo.com aol.com hotmail.com outlook.com live.com icloud.com comcast.net att.net
  facebook.com fb.com fb.me twitter.com x.com instagram.com linkedin.com youtube.com nextdoor.com tiktok.com yelp.com
  wikipedia.org wikidata.org archive.org ballotpedia.org city-data.com guidestar.org gofundme.com paypal.com
  eventbrite.com meetup.com linktr.ee bit.ly tinyurl.com municode.com ecode360.com amlegal.com boarddocs.com`.split(
    /\s+/,
  ),
);

/** Site builders that give each customer a subdomain but are not on the Public Suffix List. */
const SUBDOMAIN_HOSTS = new Set(
  `wordpress.com weebly.com wix.com webs.com squarespace.com godaddysites.com homestead.com tripod.com business.site
  civicplus.com revize.com municipalimpact.com govoffice.com govoffice2.com govoffice3.com granicus.com legistar.com
  schoolwires.net schoolwires.com schoolloop.com edlioschool.com finalsite.com sharpschool.com`.split(/\s+/),
);

/** In `ci.austin.tx.us` and `co.travis.tx.us` the first label tells a city from a county of the same name (RFC 1480). */
const LOCALITY_HOST = /(?:^|\.)((?:ci|co|city|county|town|twp|vil|village|boro|borough)\.[^.]+\.[a-z]{2}\.us)$/;

export interface Website {
  /** With its scheme and without a trailing slash. */
  url: string;
  /** What its owner registered: `asdk12.org`, `kirksville.k12.mo.us`. */
  domain: string;
  /** The host without `www`. */
  host: string;
  /** The address names a page below the host's home page. */
  hasPath: boolean;
  /** The domain is a public platform's, and says nothing of who is behind the page. */
  isSharedHost: boolean;
}

/** Reads a URL, a bare host or an email address. Anything without a public domain name gives `undefined`. */
export function parseWebsite(text: string): Website | undefined {
  const typed = text.trim().replace(/^(https?)(?::\/*|\/\/)/i, '$1://');
  const address = /^[a-z]+:\/\//i.test(typed) ? typed : `https://${typed}`;
  if (!typed.includes('.') || !/^https?:/i.test(address) || !URL.canParse(address)) return undefined;
  const { protocol, hostname, port, pathname, search } = new URL(address);
  const host = hostname.replace(/^www\d?\.(?=.*\.)/, '').replace(/\.$/, '');
  const { domain: registered, subdomain, isIcann, isPrivate } = parseUrl(host);
  if (!registered || !(isIcann || isPrivate)) return undefined;

  const customer = SUBDOMAIN_HOSTS.has(registered) && subdomain?.split('.').at(-1);
  const domain = customer ? `${customer}.${registered}` : (LOCALITY_HOST.exec(host)?.[1] ?? registered);
  const path = pathname.replace(/\/+$/, '');
  return {
    url: `${protocol}//${hostname}${port && `:${port}`}${path}${search}`,
    domain,
    host,
    hasPath: !/^(\/(index|default|home)(\.\w+)?)?$/i.test(path),
    isSharedHost: SHARED_HOSTS.has(domain) || SUBDOMAIN_HOSTS.has(domain),
  };
}

/** The domain that identifies a website's owner, or '' where there is none or the host is a public platform. */
export function normalizeDomain(text: string): string {
  const website = parseWebsite(text);
  return website && !website.isSharedHost ? website.domain : '';
}
