import { copyText } from '../../db/copy.js';
import type { KeyedRows } from '../records.js';

const [TAB, NEWLINE, QUOTE, COMMA, OPEN, BACKSLASH, CLOSE] = Buffer.from('\t\n",[\\]');

/** Writes raw rows in COPY's text format, straight to bytes, which spares several strings a row. */
export class CopyLines {
  private bytes = Buffer.allocUnsafe(1 << 18);
  private end = 0;

  /** Each line is `start`, then the row's line number, key and cells as JSON, then its record's key if it has one. */
  of(start: string[], { rows, lines, keys }: KeyedRows, recordKeys?: string[]): Buffer {
    this.end = 0;
    for (let at = 0; at < rows.length; at++) {
      for (const field of start) this.putField(field);
      this.putField(`${lines[at]}`);
      this.putField(keys[at]);
      this.putCells(rows[at]);
      if (recordKeys) this.putField(recordKeys[at]);
      this.bytes[this.end - 1] = NEWLINE;
    }
    return Buffer.from(this.bytes.subarray(0, this.end));
  }

  private putField(text: string): void {
    if (!this.putPlain(text)) this.putAny(copyText(text));
    this.bytes[this.end++] = TAB;
  }

  private putCells(row: string[]): void {
    this.bytes[this.end++] = OPEN;
    for (const cell of row) {
      this.bytes[this.end++] = QUOTE;
      if (!this.putPlain(cell)) this.putAny(copyText(JSON.stringify(cell).slice(1, -1)));
      this.bytes[this.end++] = QUOTE;
      this.bytes[this.end++] = COMMA;
    }
    this.bytes[this.end - 1] = CLOSE;
    this.bytes[this.end++] = TAB;
  }

  /** Writes ASCII that needs no escape in JSON or in COPY. Of any other text it writes nothing. */
  private putPlain(text: string): boolean {
    this.reserve(text.length);
    const { bytes, end } = this;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 0x20 || code > 0x7e || code === QUOTE || code === BACKSLASH) return false;
      bytes[end + at] = code;
    }
    this.end += text.length;
    return true;
  }

  private putAny(text: string): void {
    this.reserve(3 * text.length);
    this.end += this.bytes.write(text, this.end);
  }

  /** Room for a text, and for the few marks that come before the next. */
  private reserve(length: number): void {
    const needed = this.end + length + 8;
    if (needed > this.bytes.length) this.bytes = Buffer.concat([this.bytes], 2 * needed);
  }
}
