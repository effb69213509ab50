import { wordList } from '../../../normalize/word-list.js';

/** Rough shares of the US population for names listed commonest first: they fall about as the square root of rank. */
const byRank = (commonest: number, names: string): Map<string, number> =>
  new Map(wordList(names).map((name, rank) => [name, commonest / Math.sqrt(1 + rank / 2)]));

// Model-written. A small file cannot show that its one John Smith has a common name.

export const COMMON_FAMILY_SHARES = byRank(
  0.008,
  `smith johnson williams brown jones garcia miller davis rodriguez martinez hernandez lopez gonzalez wilson anderson
  thomas taylor moore jackson martin lee perez thompson white harris sanchez clark ramirez lewis robinson walker young
  allen king wright scott torres nguyen hill flores green adams nelson baker hall rivera campbell mitchell carter roberts
  gomez phillips evans turner diaz parker cruz edwards collins reyes stewart morris morales murphy cook rogers gutierrez
  ortiz morgan cooper peterson bailey reed kelly howard ramos kim cox ward richardson watson brooks chavez wood james
  bennett gray mendoza ruiz hughes price alvarez castillo sanders patel myers long ross foster jimenez chen wang li tran`,
);

export const COMMON_GIVEN_SHARES = byRank(
  0.018,
  `james john michael robert david william mary richard joseph thomas christopher maria charles daniel jennifer patricia
  elizabeth linda matthew mark anthony susan barbara jessica sarah paul steven karen donald andrew joshua lisa kenneth
  nancy kevin brian jose margaret george timothy sandra ashley ronald jason edward kimberly emily jeffrey michelle ryan
  donna jacob carol gary amanda nicholas melissa eric deborah jonathan stephanie stephen rebecca larry laura scott sharon
  frank cynthia kathleen amy angela anna peter juan carlos jane`,
);
