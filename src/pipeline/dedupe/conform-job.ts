import { FieldCollector, profileOf } from '../../ingest/fields.js';
import { NameSample } from '../../ingest/name-sample.js';
import type { Piece } from '../../ingest/read/pieces.js';
import { pieceCollector, type PieceNotes } from '../../ingest/records.js';
import type { SourceRow } from '../../ingest/source.js';
import { conformBatch } from '../../kinds/conform.js';
import type { KindName } from '../../kinds/fields.js';
import type { RecordBatch } from '../../kinds/kind.js';
import { KINDS } from '../../kinds/registry.js';
import { packMentions, packTexts, type PackedMentions, type PackedTexts } from '../../linkage/packed.js';

/** A stretch of a file's text. Plain data goes in and out, so that any thread can take it. */
export interface ConformJob {
  source: SourceRow;
  header: string[];
  pieces: Piece[];
  kinds: KindName[];
}

/** Their `record` counts the batch's rows from 0. They have no keys yet: only the whole file settles those. */
export type KeylessMentions = Partial<Record<KindName, PackedMentions>>;

export interface ConformedJob {
  mentions: KeylessMentions;
  pieces: (Omit<PieceNotes, 'keys'> & { keys: PackedTexts })[];
  sampledNames: string[];
}

export function conformJob({ source, header, pieces, kinds }: ConformJob): ConformedJob {
  const collector = new FieldCollector(source, header);
  const collect = pieceCollector(source, header, collector);
  const read = pieces.map((piece) => {
    const notes = collect(piece);
    // Packed at once, the keys never outlive a collection.
    return { ...notes, keys: packTexts(notes.keys) };
  });
  const fields = collector.table();
  const sampledNames = new NameSample().addFrom(fields).names();
  const records = new Uint32Array(fields.size).map((_, row) => row);
  const batch = { source: profileOf(source), fields, keys: [], records };
  return { mentions: conformKeyless(batch, kinds), pieces: read, sampledNames };
}

export function conformKeyless(batch: RecordBatch, kinds: KindName[]): KeylessMentions {
  const conformed = Object.entries(
    conformBatch(
      batch,
      kinds.map((kind) => KINDS[kind]),
    ),
  );
  return Object.fromEntries(conformed.map(([kind, mentions]) => [kind, packMentions({ ...mentions, keys: [] })]));
}
