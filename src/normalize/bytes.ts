/** Gives where the text ends. For short ASCII, which is nearly all, a loop is several times quicker than `write`. */
export function writeText(into: Buffer, at: number, text: string): number {
  for (let from = 0; from < text.length; from++) {
    const code = text.charCodeAt(from);
    if (code > 0x7f) return at + into.write(text, at);
    into[at + from] = code;
  }
  return at + text.length;
}
