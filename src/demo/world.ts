// An invented county. Its surnames, towns and firms are made up, its ZIP codes are unassigned, and its phone numbers
// and email domain are the ones reserved for fiction.
const words = (text: string) => text.split(/\s+/);

const WOMEN = words(`Margaret:Peggy Elizabeth:Liz Katherine:Kate Susan:Sue Deborah:Debbie Patricia:Pat Jennifer:Jenny
  Rebecca:Becky Victoria:Vicky Abigail:Abby Ana Beatriz Chloe Dana Esther Fatima Grace Hana Imani Julia Keiko Lucia Mei
  Nadia Olivia Priya Rosa Sofia Tamar Uma Vera Wanda Ximena Yasmin Zoe`);
const MEN = words(`Robert:Bob William:Bill James:Jim Richard:Rick Thomas:Tom Michael:Mike Joseph:Joe Anthony:Tony
  Benjamin:Ben Edward:Ted Ahmed Bruno Carlos Darius Elias Felix Gustavo Hiro Ivan Jamal Kofi Luis Mateo Nikhil Omar
  Pavel Quentin Rafael Soren Tariq Ulysses Viktor Wei Xavier Yusuf`);
const STEMS = words(`Bramble Thistle Copper Fiddle Marrow Pepper Quill Tumble Wobble Juniper Nettle Puddle Cinder Dapple
  Ember Fable Gable Hazel Inkle Jumble Kettle Lantern Muffle Noodle Otter Pickle Riddle Saffron Tinker Umber Velvet
  Waffle Yonder Zephyr Acorn Button Clover Drizzle`);
const ENDINGS = words('wick snap bloom whistle foot spindle thorn feather crumb hollow moss gleam twist barrow');
const TOWNS = words('Exampleton Sampleburg Mockingham Fableford Figmentville Storybrook Pretendale Whimsyport');
const STREET_TYPES = words('Street:ST Avenue:AVE Road:RD Lane:LN Drive:DR Court:CT');
const TRADES = [
  'Food Pantry',
  'Garden Club',
  'Youth Soccer League',
  'Historical Society',
  'Animal Rescue',
  'Arts Council',
];
const OCCUPATIONS = words('Teacher Nurse Farmer Engineer Librarian Electrician Attorney Baker Accountant Pharmacist');

export const STATE = 'KS';
export const COUNTY = 'Imaginary County';

/** A seeded generator (mulberry32), so that the demo is the same everywhere. */
export class Dice {
  constructor(private state: number) {}

  next(): number {
    let bits = (this.state = (this.state + 0x6d2b79f5) | 0);
    bits = Math.imul(bits ^ (bits >>> 15), bits | 1);
    bits ^= bits + Math.imul(bits ^ (bits >>> 7), bits | 61);
    return ((bits ^ (bits >>> 14)) >>> 0) / 2 ** 32;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.next() * (most - least + 1));
  }

  chance(share: number): boolean {
    return this.next() < share;
  }

  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)];
  }
}

export const towns = TOWNS.map((name, at) => ({
  name,
  zip: `663${10 + at}`,
  geoid: `20999${10 + at}`,
  lat: 38.4 + 0.09 * (at % 3) + 0.013 * at,
  lon: -98.9 + 0.14 * Math.floor(at / 3) + 0.021 * (at % 4),
}));

function inventHome(dice: Dice) {
  const town = dice.pick(towns);
  const street = dice.between(0, STEMS.length - 1);
  const [type, abbreviation] = STREET_TYPES[street % STREET_TYPES.length].split(':');
  const number = dice.between(100, 1999);
  const [across, along] = [(street / STEMS.length - 0.5) * 0.03, (number / 2000 - 0.5) * 0.03];
  return {
    town,
    written: `${number} ${STEMS[street]} ${type}`,
    postal: `${number} ${STEMS[street].toUpperCase()} ${abbreviation}`,
    unit: dice.chance(0.12) ? `${dice.between(1, 12)}` : '',
    lat: (town.lat + (street % 2 ? across : along)).toFixed(6),
    lon: (town.lon + (street % 2 ? along : across)).toFixed(6),
  };
}

const inventSurname = (dice: Dice) => dice.pick(STEMS) + dice.pick(ENDINGS);

function inventOrganization(dice: Dice, at: number) {
  const name = `${STEMS[at % STEMS.length]}${ENDINGS[Math.floor(at / STEMS.length) % ENDINGS.length]} ${dice.pick(TRADES)}`;
  return { name, ein: `07${1_000_000 + 7919 * at}`, home: inventHome(dice) };
}

function inventResident(dice: Dice, family: string, home: Home, organizations: Organization[]) {
  const gender = dice.pick(['F', 'M']);
  const names = gender === 'F' ? WOMEN : MEN;
  const [given, nickname = given] = dice.pick(names).split(':');
  return {
    ...{ given, nickname, family, gender, home, suffix: '' },
    middle: dice.pick(names).split(':')[0],
    born: dice.between(1940, 2005),
    email: `${given}.${family}${dice.between(1, 99)}@example.org`.toLowerCase(),
    phone: `(${dice.between(201, 989)}) 555-01${dice.between(10, 99)}`,
    employer: dice.pick(organizations).name,
    occupation: dice.pick(OCCUPATIONS),
  };
}

export type Home = ReturnType<typeof inventHome>;
export type Organization = ReturnType<typeof inventOrganization>;
export type Resident = ReturnType<typeof inventResident>;

export function inventWorld(dice: Dice, households: number) {
  const organizations = Array.from({ length: Math.ceil(households / 15) }, (_, at) => inventOrganization(dice, at));
  const families = Array.from({ length: households }, () => {
    const [family, home] = [inventSurname(dice), inventHome(dice)];
    const members = Array.from({ length: dice.between(1, 3) }, () =>
      inventResident(dice, dice.chance(0.85) ? family : inventSurname(dice), home, organizations),
    );
    const [head] = members;
    if (head.gender === 'M' && head.born < 1975 && dice.chance(0.08)) {
      head.suffix = 'Sr';
      members.push({ ...head, suffix: 'Jr', born: head.born + 27, email: `jr.${head.email}`, phone: '' });
    }
    return members;
  });
  // Somebody whom the docs can name.
  Object.assign(families[0][0], {
    given: 'Robert',
    nickname: 'Bob',
    middle: 'Felix',
    family: 'Bramblewick',
    gender: 'M',
    email: 'bob.bramblewick@example.org',
  });
  return { organizations, families };
}
