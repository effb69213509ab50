import { FIELDS, type Field } from '../../kinds/fields.js';
import { fold } from '../../normalize/text.js';

/** A column's name without its case, spaces and punctuation. */
export const headerKey = (name: string): string =>
  /^[\w ]*$/.test(name)
    ? name.toLowerCase().replace(/[_ ]/g, '')
    : fold(name)
        .replace(/#/g, 'no')
        .replace(/[^\p{L}\p{N}]/gu, '');

/** Columns that are joined into `address` where no column holds the street whole. */
export const STREET_PARTS = ['pre_direction', 'street_name', 'street_type', 'post_direction'] as const;
export type Meaning = Field | (typeof STREET_PARTS)[number];

/** How headers spell each field, the surest first. Its own name comes first of all, unless it is listed. */
const SPELLINGS: Partial<Record<Meaning, string>> = {
  full_name: 'personname displayname legalname completename namefull fullnm lastfirst firstlast firstandlastname',
  first_name: 'givenname fname first forename namefirst firstnm frstname given givennames nameoffirst',
  middle_name: 'mname middle middleinitial mi midlname midname namemiddle middlenm middleinit middlenames',
  last_name: 'familyname surname lname last namelast lastnm',
  suffix: 'namesuffix namesuffixlbl namesufxcd sfx namesfx generation generationalsuffix',
  gender: 'sex gendercode sexcode gendercd',
  birth_date: 'dateofbirth dob birthday birthdt datebirth bdate born',
  birth_year: 'yearofbirth yob birthyr yearborn',
  email: 'emailaddress emailaddr email1 email1value emailaddress1 emails',
  phone: `phonenumber telephone telephonenumber fullphonenumber phoneno phonenum tel phone1 phone1value mobile mobilephone
    mobilenumber cell cellphone cellnumber voice phones`,
  employer: 'employername contbremployer',
  occupation: 'profession job contbroccupation',
  voter_id: `ncid statevoterid sosvoterid sboeid vuid statefileid voteridnumber voteridentificationnumber
    voterregistrationnumber`,
  confidence: 'confidencescore extractionconfidence',
  suppress: 'suppressed confidential confidentialind',
  entity_type: 'entitytp',
  name: `nm orgnamecurrent names owner owner1 ownername1 owner1name ownname contributor donor candidate person payee
    officer speaker contact`,
  former_name: 'formernames previousname altname alternatename othername aka dba dbaname doingbusinessas',
  ein: 'fein employeridentificationnumber employerid einnumber federaltaxid',
  website: 'websiteurl web webaddress websiteaddress homepage homepageurl domain domainname officialwebsite',
  geoid: 'geoidfq geoid geoid20 geoid10 censusgeoid',
  fips_code: 'fips',
  nces_id: 'leaid ncesdistrictid ncesleaid nces',
  wikidata_id: 'wikidata qid wikidataqid',
  type: 'domaintype',
  organization:
    'organizationname organisation organisationname org orgname company companyname businessname affiliation',
  title: 'jobtitle position titletxt titleatthetime titleattime',
  year: 'taxyear taxyr fiscalyear',
  jurisdiction: 'jurisdictionid jurisdictionname',
  address: `streetaddress addressline1 address1 streetline1 street1 streetaddress1 addr1 st1 line1 addr street addrstreet
    fulladdress addressfull addressline straddr situs`,
  address2: 'addressline2 streetline2 street2 streetaddress2 addr2 st2 line2',
  street_number: 'housenumber housenum houseno streetno streetnum addressnumber addnumber stnum',
  pre_direction: 'predir streetdir streetdirection streetpredirection streetprefix stpredir predirectional',
  street_name: 'stname',
  street_type: 'streetsuffix streettypecd sttype stpostyp strtype',
  post_direction: 'postdir streetpostdirection stposdir postdirectional',
  unit: 'unitnumber unitnum unitno apt aptno aptnum aptnumber apartment apartmentnumber suite aptsuite aptunit',
  city: 'cityname citydesc town citytown postalcity locality municipality suburb',
  county: 'countyname countydesc countyparish parish',
  state: 'stateabbr statecode statecd st usps stusps stabbr stateabbreviation statename stateprovince province',
  zip: 'zipcode zip5 postalcode postcode zipcd postal zippostalcode zippostal zip9 zipcode5',
  lat: 'latitude intptlat y pointy ycoord',
  lon: 'longitude lng long intptlong intptlon x pointx xcoord',
  openstates_id: 'openstatesbillid ocdbillid',
  bill_number: 'billno billnum bill billidentifier ordinancenumber',
  session: 'legislativesession sessionidentifier sessionname',
  url: 'link billurl openstatesurl',
  event_id: 'meetingid',
  event_title: 'meetingtitle eventname meetingname meeting event',
  event_date: 'meetingdate',
  vote_result: 'vote voteoutcome',
};

/** Words that can stand before a spelling without changing its meaning: `CAND_ST1`, `res_street_address`. */
const QUALIFIERS = `res residence residential home physical situs site property prop location loc primary main current
  cand candidate contributor contbr donor voter owner person contact member customer supporter officer legislator
  org organization f990org business facility hospital provider school agency entity lea district jurisdiction
  municipality place bill address addr work office personal capitol billing shipping`.split(/\s+/);
const MAILING = /^(?:owner)?(?:mailing|mail)/;
const MAILING_FIELDS: Partial<Record<Meaning, Field>> = {
  address: 'mailing_address',
  address2: 'mailing_address2',
  city: 'mailing_city',
  state: 'mailing_state',
  zip: 'mailing_zip',
};
/** Too short or too common to mean the same after another word: `site_id`, `primary_vote`, `home_status`. */
const UNQUALIFIED = /^(x|y|mi|last|first|long|owner|contact|person|officer|vote|year|job|event|bill|org|link|unit)$/;

export interface Reading {
  meaning: Meaning;
  /** The lower, the surer. */
  rank: number;
}

const READINGS = new Map<string, Reading>();
for (const meaning of [...FIELDS, ...STREET_PARTS]) {
  const spellings = [headerKey(meaning), ...(SPELLINGS[meaning]?.split(/\s+/) ?? [])];
  spellings.forEach((spelling, rank) => READINGS.set(spelling, { meaning, rank }));
}

export function readHeader(name: string): Reading | undefined {
  const key = headerKey(name);
  const plain = READINGS.get(key);
  if (plain) return plain;
  if (MAILING.test(key)) {
    const reading = readHeader(key.replace(MAILING, ''));
    const meaning = reading && MAILING_FIELDS[reading.meaning];
    return meaning && { meaning, rank: reading.rank };
  }
  for (const [at, qualifier] of QUALIFIERS.entries()) {
    const rest = key.startsWith(qualifier) ? key.slice(qualifier.length) : '';
    const reading = UNQUALIFIED.test(rest) ? undefined : READINGS.get(rest);
    if (reading) return { meaning: reading.meaning, rank: 100 * (at + 1) + reading.rank };
  }
  return undefined;
}

export const isKnownHeader = (name: string): boolean => headerKey(name) === 'id' || readHeader(name) !== undefined;
