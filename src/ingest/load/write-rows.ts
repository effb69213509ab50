import { copyChunks, copyLine } from '../../db/copy.js';
import type { Client } from '../../db/pool.js';
import type { Records } from '../records.js';
import { CopyLines } from './copy-lines.js';

export interface Destination {
  sourceId: number;
  loadId: number;
  /** The table that takes the records. */
  records: string;
  /** The table that takes the transactions, in a source that has them. */
  transactions?: string;
}

export const RAW_COLUMNS = ['source_id', 'load_id', 'file', 'line', 'source_pk', 'cells'];
const REJECT_COLUMNS = ['load_id', 'file', 'line', 'reason', 'text'];
const HELD_BYTES = 8 << 20;

/**
 * Copies a load's rows as they are read. A connection takes one COPY at a time, so the most numerous rows stream,
 * while donors and rejects are held back and sent between stretches of them.
 */
export async function writeRows(client: Client, to: Destination, reading: AsyncGenerator<Records>): Promise<void> {
  const held = { records: [] as Buffer[], rejects: [] as Buffer[], bytes: 0 };
  const hold = (buffers: Buffer[], bytes: Buffer) => {
    if (bytes.length > 0) buffers.push(bytes);
    held.bytes += bytes.length;
  };
  const lines = new CopyLines();
  const state = { isFinished: false };
  async function* stretch(): AsyncGenerator<Buffer> {
    for (held.bytes = 0; held.bytes < HELD_BYTES;) {
      const next = await reading.next();
      if (next.done) return void (state.isFinished = true);
      const { file, transactions, rejects } = next.value;
      const start = [to.sourceId, to.loadId, file].map(String);
      for (const reject of rejects)
        hold(held.rejects, Buffer.from(copyLine([to.loadId, reject.file, reject.line, reject.reason, reject.text])));
      if (transactions) hold(held.records, lines.of(start, next.value));
      yield transactions ? lines.of(start, transactions, transactions.recordKeys) : lines.of(start, next.value);
    }
  }

  try {
    while (!state.isFinished) {
      if (to.transactions) await copyChunks(client, to.transactions, [...RAW_COLUMNS, 'record_pk'], stretch());
      else await copyChunks(client, to.records, RAW_COLUMNS, stretch());
      if (held.records.length > 0) await copyChunks(client, to.records, RAW_COLUMNS, held.records.splice(0));
      if (held.rejects.length > 0) await copyChunks(client, 'reject', REJECT_COLUMNS, held.rejects.splice(0));
    }
  } finally {
    await reading.return(undefined);
  }
}
