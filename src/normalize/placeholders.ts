const PLACEHOLDER = /^(n\/?a|none|null|unknown|not available|-+)$/i;

export const isPlaceholder = (text: string): boolean => PLACEHOLDER.test(text);
