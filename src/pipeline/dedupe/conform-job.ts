import { FieldCollector, profileOf } from '../../ingest/fields.js';
import { NameSample } from '../../ingest/name-sample.js';
import type { Piece } from '../../ingest/read/pieces.js';
import { pieceReader, type ReadPiece } from '../../ingest/records.js';
import type { SourceRow } from '../../ingest/source.js';
import { conformBatch, type MentionsByKind } from '../../kinds/conform.js';
import type { KindName } from '../../kinds/fields.js';
import { KINDS } from '../../kinds/registry.js';

/** A stretch of a file's text. Plain data goes in and out, so that any thread can take it. */
export interface ConformJob {
  source: SourceRow;
  header: string[];
  pieces: Piece[];
  kinds: KindName[];
}

export interface ConformedJob {
  /** Their `record` counts the job's rows from 0. They have no keys yet: only the whole file settles those. */
  mentions: MentionsByKind;
  pieces: Pick<ReadPiece, 'keys' | 'rejects' | 'shortLines' | 'garbled'>[];
  sampledNames: string[];
}

export function conformJob({ source, header, pieces, kinds }: ConformJob): ConformedJob {
  const readPiece = pieceReader(source, header);
  const collector = new FieldCollector(source, header);
  const read = pieces.map((piece) => {
    const { rows, keys, rejects, shortLines, garbled } = readPiece(piece);
    collector.add(rows);
    return { keys, rejects, shortLines, garbled };
  });
  const fields = collector.table();
  const sample = new NameSample();
  for (const name of fields.columns.full_name?.values ?? []) sample.add(name);

  const records = new Uint32Array(fields.size).map((_, row) => row);
  const batch = { source: profileOf(source), fields, keys: [], records };
  const mentions = conformBatch(
    batch,
    kinds.map((kind) => KINDS[kind]),
  );
  for (const ofKind of Object.values(mentions)) ofKind.keys = [];
  return { mentions, pieces: read, sampledNames: sample.names() };
}
