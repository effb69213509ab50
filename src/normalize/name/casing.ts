/** Two letters that are initials, not a word: TJ, AJ. */
const PAIR_OF_INITIALS = /^(?!NG|MC|ST|MD)(?:[B-DF-HJ-NP-TV-XZ]{2}|[AEO]J)$/;
/** Only names in which the capital is near certain: Mack, Macias and Machado have none. */
const MAC = /^Mac(?=donald|arthur|gregor|leod|pherson|millan|intyre|dougal|farlane|neil|lean$|laren|innis)/;

const capitalize = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** How one word of a name is shown. A word typed in mixed case is its owner's spelling, and is left alone. */
export function displayCase(word: string): string {
  const lower = word.toLowerCase();
  if (word !== lower && word !== word.toUpperCase()) return word;
  if (word.length === 2 && PAIR_OF_INITIALS.test(word)) return word;
  return lower.includes('-') ? lower.split('-').map(casePiece).join('-') : casePiece(lower);
}

function casePiece(lower: string): string {
  const piece = capitalize(lower);
  // O'Brien and D'Angelo, but Ke'ala.
  if (piece[1] === "'" || piece[1] === '’') return piece.slice(0, 2) + capitalize(piece.slice(2));
  if (piece[0] !== 'M') return piece;
  if (piece[1] === 'c') return `Mc${capitalize(piece.slice(2))}`;
  return MAC.test(piece) ? `Mac${capitalize(piece.slice(3))}` : piece;
}
