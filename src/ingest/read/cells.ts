import { withRoom } from '../../normalize/room.js';
import { closingQuote } from './quotes.js';

const QUOTE = 0x22;

/**
 * Finds the cells of whole lines whose quotes were mended, and leaves them in the text, since most are only hashed.
 * uDSV took a quarter longer to code a file (0.45 s in 2.4 million rows), and runs a short row into the next line.
 */
export class Cells {
  /** For each row, how many cells it and the rows before it have. */
  readonly rowEnds: number[] = [];
  /** Where each cell starts and ends, within its quotes. */
  readonly bounds: Int32Array;
  readonly longest: number;
  /** The cells whose own quotes are doubled in the text. */
  readonly escaped = new Set<number>();

  constructor(
    readonly text: string,
    delimiter: string,
  ) {
    let bounds = new Int32Array(2 * (text.length >> 3) + 16);
    let [count, longest, nextDelimiter] = [0, 0, -1];
    for (let at = 0; at < text.length; this.rowEnds.push(count)) {
      for (let lineEnd = nextOf(text, '\n', at); at <= lineEnd; count++) {
        let start = at;
        let end = text.charCodeAt(at) === QUOTE ? closingQuote(text, at) : -1;
        if (end >= 0) {
          if (text.indexOf('"', ++start) < end) this.escaped.add(count);
          if (end > lineEnd) lineEnd = nextOf(text, '\n', end);
          at = end + 2;
        } else {
          if (nextDelimiter < at) nextDelimiter = nextOf(text, delimiter, at);
          end = Math.min(nextDelimiter, lineEnd);
          at = end + 1;
        }
        if (2 * count === bounds.length) bounds = withRoom(bounds, 2 * count + 2);
        bounds[2 * count] = start;
        bounds[2 * count + 1] = end;
        if (end - start > longest) longest = end - start;
      }
    }
    this.bounds = bounds;
    this.longest = longest;
  }

  /** Cells are numbered through all the rows. */
  cell(number: number): string {
    const cell = this.text.slice(this.bounds[2 * number], this.bounds[2 * number + 1]);
    return this.escaped.size > 0 && this.escaped.has(number) ? cell.replaceAll('""', '"') : cell;
  }

  rows(): string[][] {
    let number = 0;
    return this.rowEnds.map((end) => {
      const row = new Array<string>(end - number);
      for (let at = 0; number < end; at++) row[at] = this.cell(number++);
      return row;
    });
  }
}

function nextOf(text: string, mark: string, from: number): number {
  const at = text.indexOf(mark, from);
  return at < 0 ? text.length : at;
}
