import { PRESET_NAMES, type PresetName, type SourceConfig } from './config.js';

/** Defaults for a source's config. Its columns are used where a file has them; the header maps the others. */
export interface Preset extends Omit<SourceConfig, 'preset'> {
  description: string;
  trust: number;
  /** Columns that mark this layout. A file with none of them is refused. */
  signature?: string[];
  /** Recognizes a file that has no header. */
  firstLine?: RegExp;
}

const OFFICIAL = 1;
/** Compiled from official records by somebody else. */
const COMPILED = 0.9;

export const PRESETS: Record<PresetName, Preset> = {
  'fec-cn': {
    description: 'FEC candidate master file',
    header: `CAND_ID CAND_NAME CAND_PTY_AFFILIATION CAND_ELECTION_YR CAND_OFFICE_ST CAND_OFFICE CAND_OFFICE_DISTRICT
      CAND_ICI CAND_STATUS CAND_PCC CAND_ST1 CAND_ST2 CAND_CITY CAND_ST CAND_ZIP`.split(/\s+/),
    signature: ['CAND_ID', 'CAND_NAME'],
    firstLine: /^[HSP]\d[A-Z\d]{7}(\|[^|]*){14}$/,
    kind: 'person',
    key: 'CAND_ID',
    trust: OFFICIAL,
    constants: { entity_type: 'CAN' },
    links: [{ name: 'fec_candidate_id', column: 'CAND_ID' }],
  },
  'fec-itcont': {
    description: 'FEC contributions by individuals',
    header: `CMTE_ID AMNDT_IND RPT_TP TRANSACTION_PGI IMAGE_NUM TRANSACTION_TP ENTITY_TP NAME CITY STATE ZIP_CODE
      EMPLOYER OCCUPATION TRANSACTION_DT TRANSACTION_AMT OTHER_ID TRAN_ID FILE_NUM MEMO_CD MEMO_TEXT SUB_ID`.split(
      /\s+/,
    ),
    signature: ['CMTE_ID', 'ENTITY_TP'],
    firstLine: /^C\d{8}(\|[^|]*){20}$/,
    kind: 'person',
    key: 'SUB_ID',
    trust: OFFICIAL,
    transactions: true,
  },
  openstates: {
    description: 'OpenStates legislators',
    signature: ['current_chamber', 'given_name'],
    kind: 'person',
    key: 'id',
    trust: COMPILED,
    columns: { address: 'district_address', mailing_address: 'capitol_address', phone: 'capitol_voice' },
    address_role: 'office',
    links: [{ name: 'openstates_id', column: 'id' }],
  },
  'nc-voters': {
    description: 'North Carolina voter file',
    signature: ['ncid', 'res_street_address'],
    kind: 'person',
    key: 'ncid',
    trust: OFFICIAL,
    one_row_per_entity: true,
    columns: { voter_id: 'ncid', suppress: 'confidential_ind' },
    // It scopes the voter id, and the file leaves it blank for voters who were removed or are confidential.
    constants: { state: 'NC' },
  },
  'irs-bmf': {
    description: 'IRS Exempt Organizations Business Master File',
    signature: ['EIN', 'SUBSECTION'],
    kind: 'organization',
    key: 'EIN',
    trust: OFFICIAL,
  },
  'irs-990-officers': {
    description: 'Officers and directors from IRS Form 990: ein, name, title, tax year',
    signature: ['ein'],
    kind: 'person',
    trust: OFFICIAL,
    columns: { full_name: 'person_nm' },
  },
  nccs: {
    description: 'National Center for Charitable Statistics unified file',
    signature: ['ein', 'org_name_current'],
    kind: 'organization',
    key: 'ein',
    trust: COMPILED,
    columns: {
      name: 'org_name_current',
      address: 'f990_org_addr_street',
      city: 'f990_org_addr_city',
      state: 'f990_org_addr_state',
      zip: 'f990_org_addr_zip',
    },
  },
  hifld: {
    description: 'HIFLD facilities, such as hospitals and police stations',
    signature: ['NAME', 'NAICS_CODE'],
    kind: 'organization',
    key: 'ID',
    trust: OFFICIAL,
  },
  parcels: {
    description: 'Parcels with their owners, who may be people or organizations',
    signature: ['parcel_number', 'owner_name'],
    kind: 'person',
    trust: OFFICIAL,
    key: 'parcel_number',
    address_role: 'parcel_owner',
  },
  'census-gazetteer': {
    description: 'Census gazetteers of states, counties, places, county subdivisions and school districts',
    signature: ['GEOID', 'INTPTLAT'],
    kind: 'jurisdiction',
    key: 'GEOID',
    trust: OFFICIAL,
  },
  dotgov: {
    description: 'The registry of .gov domains',
    signature: ['Domain name', 'Domain type'],
    kind: 'jurisdiction',
    key: 'Domain name',
    trust: OFFICIAL,
  },
  nces: {
    description: 'NCES school districts',
    signature: ['LEAID', 'LEA_NAME'],
    kind: 'jurisdiction',
    key: 'LEAID',
    trust: OFFICIAL,
    columns: { address: 'LSTREET1', city: 'LCITY', zip: 'LZIP' },
    constants: { type: 'school district' },
  },
  manual: { description: 'Rows that people typed in', trust: 0.8 },
  'ai-extraction': { description: 'Rows that a model extracted from documents or transcripts', trust: 0.6 },
};

export const presetOfFirstLine = (line: string): PresetName | undefined =>
  PRESET_NAMES.find((name) => PRESETS[name].firstLine?.test(line));

export const listPresets = () =>
  PRESET_NAMES.map((name) => {
    const { kind = null, trust, description } = PRESETS[name];
    return { name, kind, trust, description };
  });
