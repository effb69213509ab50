/** Fields whose digits name something, and which a spreadsheet takes for quantities all the same. */
const DIGIT_FIELDS = /^(?:phone|ein|(?:mailing_)?zip|voter_id|external_id|geoid|fips_code|nces_id)$|^link:/;

export const holdsDigits = (field: string): boolean => DIGIT_FIELDS.test(field);

const SCIENTIFIC = /^(\d)(?:[.,](\d+)[eE]|E)\+(\d\d)$/;
const MARKED_OR_GROUPED = /^'[\d+(]|^\d{1,3}(?:,\d{3})+$/;

/**
 * The digits of `'04101`, `10,211,478` or `2.075550141E+09`. Of `2.08E+09` it gives '': the rest of its digits are
 * lost, and it would agree with the numbers of strangers.
 */
export function plainDigits(text: string): string {
  if (MARKED_OR_GROUPED.test(text)) return text[0] === "'" ? text.slice(1) : text.replaceAll(',', '');
  const parts = SCIENTIFIC.exec(text);
  if (!parts) return text;
  const digits = parts[1] + (parts.at(2) ?? '');
  const length = Number(parts[3]) + 1;
  return digits.length < length ? '' : digits.slice(0, length);
}

export const isRounded = (text: string): boolean => text !== '' && plainDigits(text) === '';

/** A key as a spreadsheet or pandas respells it. PostgreSQL reads this pattern too. */
export const RESPELLED_KEY = new RegExp(String.raw`^\d+\.0+$|^=".*"$|${SCIENTIFIC.source}`);

/** A column is respelled whole. Where only some keys are like `12.0`, the others are like `12.1`, and all are meant. */
export const areRespelled = (keys: readonly string[]): boolean =>
  keys.some(isRounded) || (keys.length > 0 && keys.every((key) => RESPELLED_KEY.test(key)));
