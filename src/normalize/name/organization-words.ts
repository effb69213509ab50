import { wordList } from '../word-list.js';

/** Legal forms. They mark an organization even in a column meant for a person's name. */
export const LEGAL_WORDS = wordList(`
  inc incorporated llc llp lllp pllc ltd corp corporation company gmbh plc dba d/b/a fsb fcu`);

/** Words of organizations' names that next to nobody has as a name. */
export const ORGANIZATION_WORDS = wordList(`
  lp pc limited companies cos partnership partners ptnrs ptnrshp associates assoc assocs assn association asso group grp
  holdings holding enterprises enterprise ent ventures venture investments investment investors invest inv properties
  prop props realty rentals rental development developers dev management mgmt mgt equities equity capital financial
  finance funding securities mortgage mtg lending bancorp bankers banking savings credit insurance ins assurance mutual
  trust trusts revocable irrevocable living family foundation fdn fund funds endowment charitable charities charity
  pac committee comm cmte campaign citizens friends taxpayers voters neighbors people families democrats republicans
  democratic republican libertarian party caucus political action victory congress senate assembly legislative
  coalition alliance federation league society institute inst organization org network conference chamber commerce
  union local afl-cio aflcio afscme seiu ibew uaw ufcw brotherhood teamsters workers laborers employees teachers
  firefighters carpenters plumbers electricians pipefitters ironworkers steelworkers engineers nurses physicians
  doctors dentists lawyers attorneys counselors accountants cpas architects realtors brokers brokerage builders
  contractors consultants consulting advisors advisers advisory strategies specialists professionals distributors
  manufacturers dealers retailers growers producers merchants operators officers veterans auxiliary legion vfw rotary
  kiwanis boosters booster pta pto alumni fraternity sorority chapter club clubs cooperative coop co-op hoa homeowners
  condominium condominiums condo apartments apts estates subdivision cemetery
  university univ college school schools sch academy elementary seminary education educational learning preschool
  daycare childcare montessori library museum theatre theater orchestra symphony arts gallery studio studios
  hospital hosp hospitals clinic clinics medical medicine health healthcare dental dentistry orthodontics pediatric
  pediatrics surgical surgery pharmacy pharma pharmaceutical pharmaceuticals chiropractic veterinary rehab therapy
  rehabilitation nursing hospice wellness fitness anesthesia orthopedic orthopaedic optical laboratories laboratory labs
  baptist methodist lutheran presbyterian catholic episcopal evangelical pentecostal orthodox adventist congregational
  ministries ministry congregation diocese archdiocese synagogue mosque cathedral fellowship tabernacle gospel bible
  churches worship missionary iglesia ministerio ministerios centro grupo sociedad asociacion fundacion
  county township twp municipal municipality borough department dept agency agy authority commission bureau district
  dist division government govt administration federal national natl international intl american america usa united
  regional metropolitan metro community communities housing redevelopment tribe tribal commonwealth airport transit
  services service svc svcs systems solutions technologies technology tech software data digital networks wireless
  communications telecom telephone media broadcasting publishing publications productions entertainment advertising
  marketing printing graphics design designs photography industries industrial industry manufacturing mfg products
  equipment machinery supply supplies materials chemical chemicals plastics metals packaging electric electrical
  electronics energy utilities utility petroleum oil gas mining resources environmental engineering construction constr
  contracting paving roofing plumbing heating cooling hvac excavating landscaping concrete masonry lumber hardware
  flooring painting remodeling welding mechanical maintenance repair cleaning cleaners janitorial disposal recycling
  trucking transport transportation logistics freight shipping moving storage towing airlines airways aviation railroad
  railway motors automotive auto chevrolet toyota hyundai nissan buick cadillac chrysler subaru
  restaurant restaurants cafe grill pizza pizzeria bakery catering deli diner tavern pub saloon lounge bistro brewing
  brewery winery vineyards liquor liquors beverage foods food grocery supermarket dairy farms orchards nursery ranches
  hotel hotels motel resort resorts casino spa salon boutique store stores shop shoppe outlet mart sales retail wholesale
  distributing imports trading exchange furniture jewelers jewelry florist apparel brands funeral mortuary homes
  bros brothers sons global worldwide strategic research sciences science scientific resource staffing security legal
  offices firm affairs relations advocacy advocates project program programs initiative center centre ctr centers
  works sports athletic athletics recreation golf baseball football soccer hockey youth kids children childrens womens
  northwest northeast southwest southeast midwest northern southern eastern central greater pacific atlantic
  illinois california texas michigan ohio pennsylvania wisconsin minnesota missouri oregon colorado arizona kentucky
  tennessee alabama oklahoma iowa kansas nebraska massachusetts connecticut louisiana chicago`);

/** Words that mark an organization, unless they stand where a family name does beside a plain given name. */
export const AMBIGUOUS_WORDS = wordList(`
  co church chapel temple parish mission bank farm ranch market lodge council city town village state board guild inn
  bar press news radio steel tool tire sign signs travel express title water power marine air care home place plaza
  kitchen coffee beverage fence cabinet sound life first general standard premier advanced quality professional
  public valley memorial central communications lab office business law tax land realty music dance cellular hs sa ag nv
  order kappa sigma omega gamma epsilon upsilon psi phi zeta theta`);

/** Endings of trade words and coined names, which no list could hold: Cardiology, Dynamics, Citigroup. */
export const ORGANIZATION_ENDING =
  /(?:olog(?:y|ies|ists?)|[nmt]ics|[acu]tions?|[gcsptev]ments?|[tgmnd]ical|tional|ators|corp|group|works|soft|tech|source|energy|systems|media|pharma?|health|care|consult|bank|pac|\.com)$/;
