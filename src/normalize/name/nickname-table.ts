/** Each entry is a given name, with its other spellings after slashes, and then its short forms. Model-written. */
export const NICKNAME_TABLE = `
aaron ron; abigail abby abbie gail; abraham abe bram; adelaide addie adele; adeline addie; albert al bert bertie;
alexander alex al alec sandy xander; alexandra alex sandra sandy lexi; alfred al alf fred alfie; andrew andy drew;
anthony tony; benjamin ben benny; charles charlie chuck; daniel dan danny; david dave; edward ed eddie ted;
elizabeth liz beth betty; james jim jimmy; john jack johnny; joseph joe; margaret peggy maggie; michael mike;
richard rick dick; robert bob rob; thomas tom; william bill will`;
