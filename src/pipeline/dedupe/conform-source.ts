import { isDeepStrictEqual } from 'node:util';
import { readBatch } from '../../ingest/batches.js';
import { fieldsOf, profileOf } from '../../ingest/fields.js';
import { NameSample } from '../../ingest/name-sample.js';
import type { Plan } from '../../ingest/plan.js';
import { underHeader, type Piece } from '../../ingest/read/pieces.js';
import { Reading } from '../../ingest/records.js';
import { settingsOf, type SourceRow } from '../../ingest/source.js';
import { summarize, type ReadSummary } from '../../ingest/summary.js';
import type { KindName } from '../../kinds/fields.js';
import { unpackTexts } from '../../linkage/packed.js';
import { conformKeyless, type ConformedJob, type KeylessMentions } from './conform-job.js';
import type { ConformThreads } from './conform-threads.js';

/** Some rows of a source. The mentions' `record` is an index into `keys`. */
export interface ConformedRows {
  keys: string[];
  mentions: KeylessMentions;
}

export interface ConformedSource {
  parts: ConformedRows[];
  summary: ReadSummary;
}

export async function conformSource(
  plan: Plan,
  kinds: KindName[],
  threads: ConformThreads | undefined,
  onProgress: (share: number) => void,
): Promise<ConformedSource> {
  if (threads && !settingsOf(plan.source).transactions) {
    const conformed = await Reading.run(plan, (reading) => conformInJobs(reading, kinds, threads, onProgress));
    if (conformed) return conformed;
  }
  const { batch, summary } = await readBatch(plan, onProgress);
  return { parts: [{ keys: batch.keys, mentions: conformKeyless(batch, kinds) }], summary };
}

/** The source as its first rows show it. */
function presumedSource({ source, header, tables }: Plan): SourceRow {
  const rows = tables.flatMap(({ layout, sample }) => underHeader(header, layout, sample.rows));
  const names = new NameSample().addFrom(fieldsOf(source, header, rows));
  return { ...source, inferred: { name_order: names.order(), ...source.inferred } };
}

/** Gives nothing if the whole file belies its first rows, by its order of names or by keys that repeat. */
async function conformInJobs(
  reading: Reading,
  kinds: KindName[],
  threads: ConformThreads,
  onProgress: (share: number) => void,
): Promise<ConformedSource | undefined> {
  const source = presumedSource(reading.plan);
  const parts: ConformedRows[] = [];
  let settled = Promise.resolve();
  let pieces: Piece[] = [];
  let length = 0;
  const handOut = async () => {
    await threads.ready();
    const job = threads.run({ source, header: reading.plan.header, pieces, kinds });
    settled = settled.then(async () => void parts.push(settle(reading, await job)));
    // It is awaited below; until then, its failure must not count as unhandled.
    settled.catch(() => undefined);
    [pieces, length] = [[], 0];
  };
  for await (const { piece } of reading.pieces(onProgress)) {
    if (length >= threads.jobLength) await handOut();
    pieces.push(piece);
    length += piece.text.length;
  }
  await handOut();
  await settled;
  if (!isDeepStrictEqual(profileOf(source), profileOf(reading.source()))) return undefined;
  return { parts, summary: summarize(reading) };
}

function settle(reading: Reading, { mentions, pieces, sampledNames }: ConformedJob): ConformedRows {
  const keys = ([] as string[]).concat(
    ...pieces.map((piece) => reading.settle({ ...piece, keys: unpackTexts(piece.keys) })),
  );
  reading.records = reading.rows;
  for (const name of sampledNames) reading.names.add(name);
  return { keys, mentions };
}
