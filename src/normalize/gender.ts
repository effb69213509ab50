const GENDERS = new Map([
  ...['m', 'male', 'man', 'masculine'].map((text) => [text, 'M'] as const),
  ...['f', 'female', 'woman', 'w', 'feminine'].map((text) => [text, 'F'] as const),
]);

const BY_TITLE = new Map([
  ...['Mr', 'Mister', 'Sir'].map((title) => [title, 'M'] as const),
  ...['Mrs', 'Ms', 'Miss', 'Dame', 'Lady'].map((title) => [title, 'F'] as const),
]);

/** `M`, `F`, or '' for any other answer. */
export const parseGender = (text: string): string => GENDERS.get(text.toLowerCase()) ?? '';

export const genderOfTitle = (title: string): string => BY_TITLE.get(title) ?? '';
