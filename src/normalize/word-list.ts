/** The words of a list that is written as running text. */
export const wordList = (text: string): string[] => text.trim().split(/\s+/);

/** The groups of a list that is written as running text, with semicolons between groups. */
export const wordGroups = (text: string): string[][] => text.split(';').map(wordList);
