export const KIND_NAMES = ['person', 'organization', 'jurisdiction', 'bill', 'meeting', 'address'] as const;
export type KindName = (typeof KIND_NAMES)[number];

/** What a source's columns can be mapped to. */
export const FIELDS = [
  ...['full_name', 'first_name', 'middle_name', 'last_name', 'suffix', 'gender', 'birth_date', 'birth_year'],
  ...['email', 'phone', 'employer', 'occupation', 'voter_id', 'external_id', 'confidence', 'suppress', 'entity_type'],
  ...['name', 'former_name', 'ein', 'website', 'geoid', 'fips_code', 'nces_id', 'wikidata_id', 'type'],
  ...['organization', 'title', 'year', 'jurisdiction'],
  ...['address', 'address2', 'street_number', 'unit', 'city', 'county', 'state', 'zip', 'lat', 'lon'],
  ...['mailing_address', 'mailing_address2', 'mailing_city', 'mailing_state', 'mailing_zip'],
  ...['openstates_id', 'bill_number', 'bill_title', 'bill_type', 'session', 'status', 'url'],
  ...['event_id', 'event_title', 'event_date', 'appeared_as', 'role', 'financial_interest'],
  ...['relevance', 'action', 'vote_result', 'decision', 'amount', 'description'],
] as const;
export type Field = (typeof FIELDS)[number];
