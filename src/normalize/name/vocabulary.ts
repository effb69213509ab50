import { wordList } from '../word-list.js';

// Every list holds folded words without their periods.

export const TITLES = wordList(`
  mr mrs ms miss mx mister messrs mmes madam madame mme dr drs doctor prof professor sir dame lady lord baroness
  countess viscount rev revd reverend fr father pastor rabbi imam msgr monsignor sister brother bishop deacon elder
  hon honorable honourable judge justice magistrate atty attorney sen senator rep representative congressman
  congresswoman congressmember assemblyman assemblywoman assemblymember delegate gov governor mayor tem commissioner
  commr councilman councilwoman councilmember councilperson councilor councillor cllr alderman alderwoman alderperson
  ald selectman selectwoman supervisor freeholder chair chairman chairwoman chairperson president pres secretary
  treasurer clerk director manager administrator superintendent supt principal member speaker ambassador amb assessor
  auditor comptroller controller coroner constable prosecutor solicitor planner elect sheriff chief officer ofc
  detective det trooper inspector gen general col colonel ltc ltcol maj major capt cpt captain lt lieutenant sgt ssgt
  msgt sergeant cpl corporal pvt pfc adm admiral cdr cmdr lcdr commander coach ceo cfo coo vp`);

/** Words that are part of a title when they lead up to one: State Senator, Mayor Pro Tem, The Honorable. */
export const TITLE_LEADS = wordList(`
  the state city county town township village borough council board school district us vice deputy assistant asst
  associate acting interim former pro police fire executive planning finance rt right very lieut`);

export const GENERATIONS = new Map(
  Object.entries({
    Jr: 'jr jnr junior',
    Sr: 'sr snr senior',
    I: '1st',
    II: 'ii 2nd 2d',
    III: 'iii 3rd 3d lll',
    IV: 'iv 4th',
    V: '5th',
    VI: 'vi 6th',
    VII: 'vii 7th',
    VIII: 'viii 8th',
  }).flatMap(([suffix, spellings]) => wordList(spellings).map((spelling) => [spelling, suffix])),
);

export const CREDENTIALS = wordList(`
  md do dds dmd dvm vmd dc od dpm dpt phd edd psyd pharmd scd dmin jd llm esq esquire cpa cfp cfa clu chfc mba mph mpa
  msw lcsw lpc lmft rn lpn aprn crna fnp np bsn msn rph pe aia aicp facs facp faap facc gri realtor ma ba bs med ret
  retd usn usaf usmc usmcr usnr uscg sj osb obe mbe cbe kbe mp qc kc bt baronet`);

export const PARTICLES = wordList(`
  van von vander vanden vande ver der den de del dela della delle degli dei des di da das dos du la las le les lo los
  ten ter te st ste saint san santa mc mac al el bin ibn bint abu zu`);

/** Words of the lists above, and of deeds, that people also bear as a given or family name. */
export const ALSO_NAMES = wordList(`
  dame lady lord pastor rabbi imam bishop deacon elder hon judge justice sen alderman sheriff constable gen general col
  maj major sergeant tem ald junior senior vi do ma ba pe edd med le lo du das la di mac al el san santa ten te
  della des heir`);

/** Titles that are given names too, so that `Major Owens` is a whole name. */
export const GIVEN_TITLES = wordList('justice major deacon gen');

/** What deeds and rolls add to an owner's name. */
export const DEED_WORDS = wordList(`
  trustee trustees tr trs trste trstee ttee ttees tte co-trustee co-trustees co-tr co-ttee successor succ etal etals
  etux etvir estate est heirs heir deceased decd dec'd executor executrix exec admin guardian custodian int interest
  und undivided jt jtwros jtrs wros tic h/w w/h hw wife wf husband spouse unreg survivor`).map((word) =>
  word.replace("'", ''),
);

/** Runs of words that are one remark, by the word that stands for the run. */
export const PHRASES: Record<string, string[]> = {
  etal: ['et al', 'et als', 'et ux', 'et uxor', 'et vir', 'and others', 'and family', 'his wife', 'her husband'],
  estate: ['the estate of', 'estate of', 'est of', 'heirs of', 'life estate', 'life est', 'life tenant', 'life use'],
  jt: ['jt ten', 'joint tenants', 'tenants in common', 'ten com', 'as trustee', 'as trustees', 'co trustee'],
  esq: ['attorney at law', 'atty at law'],
  md: ['m d'],
  phd: ['ph d'],
  dds: ['d d s'],
  llc: ['l l c', 'l l p', 'd b a', 'real estate'],
};

/** What follows one of these is about somebody else, or is another name. */
export const REMARK_OPENERS = wordList('c/o attn aka a/k/a fka f/k/a nka fbo f/b/o nee');

export const FUNCTION_WORDS = wordList('of for the to on in at by with against our your my from');

/** A text made of nothing but these, titles and function words is a label or a stand-in, not a name. */
export const NOT_NAME_WORDS = wordList(`
  owner owners record current resident residents occupant occupants tenant homeowner taxpayer property unknown unk none
  null n/a tbd anonymous anon unidentified unnamed unitemized name names first last full withheld redacted confidential
  protected suppressed private not no available applicable provided given listed found information info requested
  hours operation office business contact us about home page menu search login click here more read learn phone fax
  email e-mail address mailing website public comment comments hearing meeting meetings agenda minutes item items call
  order roll motion staff audience citizen voter donor donors contributor contributions customer applicant petitioner
  male female man woman voice various multiple several all others other same above see attached vacant vacancy open
  closed position seat test testing sample asdf xxx total totals subtotal pending deleted duplicate void valued
  friend neighbor postal new old privacy policy terms use frequently asked questions monday tuesday wednesday thursday
  friday saturday sunday pledge allegiance adjournment members present absent write-in scattering undefined blank`);
