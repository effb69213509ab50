import { wordList } from '../../../normalize/word-list.js';

// Model-written. Names that are a slip apart in spelling, but are given to spouses and to twins.
const GROUPS = `
  adrian adriana; adrian adrienne; alexander alexandra; alexander alexandria; alejandro alejandra; alberto alberta; andre andrea; andrew andrea;
  andres andrea; angel angela; angelo angela; antonio antonia; bernard bernardine; brian briana; brian brianna; bryan bryanna;
  carl carla; carl carol; carlo carla; carlos carla; cecil cecilia; christian christina; christian christine; claude claudia;
  claudio claudia; daniel daniela; daniel daniella; daniel danielle; denis denise; dennis denise; don donna; eduardo eduarda;
  edwin edwina; emil emily; emilio emilia; eric erica; eric erika; erik erika; erick ericka; ernest ernestine;
  eugene eugenia; felix felicia; fernando fernanda; francis frances; francis francine; francisco francisca;
  frederick frederica; gabriel gabriela; gabriel gabriella; gabriel gabrielle; george georgia; george georgina;
  gerald geraldine; glen glenda; glenn glenda; glenn glenna; henry henrietta; ivan ivana; john joan; joseph josephine;
  jose josefa; juan juana; julian juliana; julian julianne; julio julia; julius julia; justin justine; karl karla;
  leon leona; louis louisa; louis louise; luis luisa; manuel manuela; marcus marcia; mario maria; martin martina;
  michael michaela; michael michelle; nicholas nichole; nicolas nicole; noel noelle; oliver olivia; patrick patricia;
  paul paula; paul paulette; paul pauline; rafael rafaela; ramon ramona; robert roberta; roberto roberta; simon simone;
  stephen stephanie; victor victoria;
  aiden jaiden kaiden; ayden brayden hayden jayden kayden zayden; aden braden jaden kaden;
  barry garry harry larry; jerry kerry perry terry; gary mary cary; donald ronald;
  don jon ron; donnie lonnie ronnie; bonnie connie; jason mason; jim kim tim; jimmy timmy; jean dean sean; dustin justin;
  brent trent; bryan ryan; kara lara mara sara tara; dana jana lana; dora cora lora nora; gina nina tina;
  holly molly dolly; jenny penny; kenny benny denny; bailey hailey kailey; layla kayla; mandy sandy candy; andy randy;
  cindy mindy; marlene darlene arlene; madison addison; stacy tracy; stacey tracey; mia lia tia; ella bella; tyler kyler`;

const pairs = new Set(
  GROUPS.split(';').flatMap((group) => {
    const names = wordList(group);
    return names.flatMap((first) => names.map((second) => `${first} ${second}`));
  }),
);

export const areSiblingNames = (first: string, second: string): boolean => pairs.has(`${first} ${second}`);
