import { wordList } from '../word-list.js';
import { namesWithNicknames } from './nicknames.js';

// Model-written hints for telling one part of a name from another. A name in neither list parses by its shape alone.

const WITHOUT_NICKNAMES = wordList(`
  adam ahmed dev aidan aiden amos andre angelo anil barry blaine blake boyd brady brent bret brett bruce bruno bryce buck
  bud buddy butch carson carter casey cecil cesar chase claude clark clyde cody colby colin collin colton connor corey
  cory craig dale dallas dalton damian damon dana dante darius darwin dean devin devon dewey diego dirk dwight dylan
  earl efrain elmer elton elvis emil emmett emory enoch ethan evan fabian felipe felix floyd garland garth gavin grady
  graham grant grover guy hans harlan harley hassan heath hector hollis homer hugo hunter ian ibrahim ira ismael ivan
  jacques jaime jamal jasper jermaine joaquin jody joel jorge julio keith kelvin kent kermit kerry kirk kyle lamar
  landon lionel lloyd logan lowell lyle marcos marco mario marlon mason mateo merle merlin micah miles myron nigel noah
  noel nolan odell omar otis otto owen pablo pedro pierre preston raj raul ravi rene rocco rocky rufus rupert ryan
  sanjay saul sergio seth shane spencer sterling thurman troy truman van vance wade warren wayne wyatt
  alma amber hoa america charity anya april ava becky bianca blanca blanche bonnie brandi brandy brooke carmen chelsea chloe colleen cora
  dawn deanna della diane donna doreen doris edna elsa erin ethel eunice fatima fern fiona gladys glenda haley hailey
  hazel heather holly hope ida inez ingrid irma iris ivy jada jade jana jenna june kara kari kelsey kendra krista kylie
  lana latoya laverne leigh leona lucia luz lynette mabel maria marie marina marisa marisol marissa marta maude maya
  morgan muriel myra myrna myrtle nadia nadine nina norma olga olive opal paige paula pearl phoebe priya renee rhonda
  ruby selena selma shannon shawna sheila shelby sierra sonia sonya summer sybil tara taylor thelma ursula velma vera
  verna wanda whitney yesenia yvette zoe`);

export const GIVEN_NAMES = [...namesWithNicknames(), ...WITHOUT_NICKNAMES];

/** Those that are common, and those that could be mistaken for a given name. */
export const COMMON_FAMILY_NAMES = wordList(`
  adams aguilar alvarez bailey baker barnes bell bennett berry bishop black bowman boyd bradley brooks brown bryant burke
  burns butler campbell carlson carpenter carroll carter castillo castro chapman chavez chen clark cohen cole coleman
  collins cook cooper cox crawford cruz cunningham daniels davis day delgado diaz dixon duncan dunn edwards elliott
  ellis evans ferguson fernandez fisher flores ford foster fox freeman garcia gardner garza gibson gomez gonzales
  gonzalez gordon graham grant gray green greene griffin gutierrez guzman hall hamilton hansen hanson harper harris
  harrison hart hawkins hayes henderson hernandez herrera hicks hill hoffman holmes howard huang hudson hughes hunt
  hunter jackson jacobs jenkins jensen jimenez johnson johnston jones jordan kelley kelly kennedy khan kim king knight
  lane larson le lee lewis li lin liu long lopez marshall martin martinez mason matthews mccarthy mcdonald medina mendez
  mendoza meyer miller mills mitchell moore morales moreno morgan morris morrison munoz murphy murray myers nelson
  nguyen nichols obrien oconnor olson ortega ortiz owens palmer park parker patel patterson payne pena perez perkins
  perry peters peterson phillips pierce porter powell price ramirez ramos reed reyes reynolds rice richards richardson
  riley rios rivera roberts robertson robinson rodriguez rogers romero ross ruiz russell ryan salazar sanchez sanders
  sandoval santos schmidt schneider schultz scott shaw silva simmons simpson singh smith snyder soto spencer stephens
  stevens stewart stone sullivan taylor thomas thompson torres tran tucker turner vargas vasquez vazquez vega wagner
  walker wallace walsh wang ward warren washington watkins watson weaver webb weber wells west wheeler white williams
  williamson willis wilson wong wood woods wright wu yang young zhang
  bible call church coffee council friend grill kitchen land law music neighbors page parish place power read sales
  southern steel temple victory
  alexander ali allen anderson andrews anthony archibald arnold arthur ashley austin baldie barry barth beau bell belle
  benjamin bernard blake bradford brady brand brandon brody bruce buck burt burton calvin cameron carlton carson casey
  cassidy chadwick chan charles chase chester christian christy clay clayton clement cleveland clifford clifton clinton
  conrad cornelius courtney craig curtis dale dalton daniel david dean dennis dexter dick donovan douglas drew dudley
  earl elias elliot ellsworth emery everett fay felix finn fitzgerald fletcher floyd forrest francis frank franklin
  frederick gabriel garland garrett gary george gilbert glenn godfrey grace grady gregg gregory guy hale haley hanna
  hannah harvey heath henry herbert herman hollis hope howell hubert humphrey irwin isaac israel jack jacob james jay
  jefferson john joseph joy joyce julian kay keith kendall kendrick kent kirk lamar lambert lance lawrence leon leonard
  leslie lester lincoln lindsay lindsey lloyd logan louis love lucas luther lynn mack manuel marion mark marsh mathew
  maxwell may michael miles miranda montgomery morton moses neal newton nicholas noel nolan norman oliver owen paige
  patrick paul penny peter prescott preston quinn randall randolph ray raymond reese rich richard robert roland rosa
  rosario rose roy rudolph salvador sampson samuel sanford santiago shannon shelby sheldon shelley sherman shirley simon
  solomon spence stacy stanford stanley sterling stuart sylvester terrell terry todd tracy tyler tyson valentine vance
  vernon victor vincent wade walter wayne wesley weston whitney willard wyatt`);
