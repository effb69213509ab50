import type { Mentions } from '../linkage/mentions.js';
import { buildColumn, buildTable, columnOf, mapColumn, selectColumn, type Table } from '../linkage/table.js';
import { conformPlaces } from './address/places.js';
import type { KindName } from './fields.js';
import type { Conformed, ConformInput, Kind, RecordBatch } from './kind.js';
import { conformParties } from './parties.js';
import { isPlaceholder } from '../normalize/placeholders.js';
import { words } from '../normalize/text.js';

export type MentionsByKind = Partial<Record<KindName, Mentions>>;

const MAX_PARTS = 255;
const YES = /^(y|yes|true|t|1|x)$/i;

/** Parses a batch of source rows into the mentions of each kind. The one normalizer behind every entry point. */
export function conformBatch(batch: RecordBatch, kinds: readonly Kind[]): MentionsByKind {
  const { source, fields } = batch;
  const input: ConformInput = {
    source,
    fields,
    parties: conformParties(fields, source),
    places: conformPlaces(fields, source),
  };
  return Object.fromEntries(kinds.map((kind) => [kind.name, toMentions(batch, kind, kind.conform(input))]));
}

function toMentions(batch: RecordBatch, kind: Kind, { table, rows }: Conformed): Mentions {
  const { name, trust, country, oneRowPerEntity, matchTarget, hasSharedKeys } = batch.source;
  const confidence = columnOf(batch.fields, 'confidence');
  const trustByConfidence = confidence.values.map((text) => Math.round(100 * Math.min(trust, confidenceOf(text))));
  const mentions: Mentions = {
    table,
    // A source has one row for each entity of its own kind; those entities still share addresses and employers.
    sources: [
      {
        name,
        trust,
        country,
        matchTarget,
        hasSharedKeys,
        oneRowPerEntity: oneRowPerEntity && kind.name === batch.source.kind,
      },
    ],
    source: new Uint16Array(rows.length),
    keys: new Array<string>(rows.length),
    part: new Uint8Array(rows.length),
    record: new Uint32Array(rows.length),
    trust: new Uint8Array(rows.length),
  };
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at];
    mentions.keys[at] = batch.keys[row];
    mentions.record[at] = batch.records[row];
    mentions.trust[at] = trustByConfidence[confidence.codes[row]];
    if (at > 0 && rows[at - 1] === row) mentions.part[at] = Math.min(mentions.part[at - 1] + 1, MAX_PARTS);
  }
  mentions.table = buildTable(table.size, commonColumns(batch, kind, rows, mentions), table.columns);
  return mentions;
}

/** The columns that mean the same in every kind; see `Mentions`. */
function commonColumns({ source, fields }: RecordBatch, kind: Kind, rows: Uint32Array, mentions: Mentions) {
  const columns: Table['columns'] = {};
  const selected = (name: string) => selectColumn(columnOf(fields, name), rows);
  if (fields.columns.suppress) {
    // A confidential voter's row is hidden at its address or meeting; those stay for the other rows there.
    const extent = kind.name === source.kind || kind.name === 'person' ? 'entity' : 'row';
    columns.suppress = mapColumn(selected('suppress'), (text) => (YES.test(text) ? extent : ''));
  }
  if (kind.name !== source.kind) return columns;

  for (const name of Object.keys(fields.columns)) {
    if (name.startsWith('compare:')) columns[name] = mapColumn(selected(name), comparable);
    if (!name.startsWith('link:')) continue;
    const link = mapColumn(selected(name), (text) => (isPlaceholder(text) ? '' : text.toLowerCase()));
    // A row's identifier belongs to the first entity that it names, not to a spouse as well.
    link.codes = link.codes.map((code, at) => (mentions.part[at] === 0 ? code : 0));
    columns[name] = link;
  }
  if (source.hasSharedKeys) {
    columns.shared_key = buildColumn(rows.length, (at) => `${source.name}\t${mentions.keys[at]}\t${mentions.part[at]}`);
  }
  return columns;
}

const comparable = (text: string): string => (isPlaceholder(text) ? '' : words(text).join(' '));

/** Reads `0.85`, `0,85`, `85` and `85%`. A confidence that is missing or unreadable lowers nothing. */
export function confidenceOf(text: string): number {
  const value = Number.parseFloat(text.replace(',', '.'));
  if (Number.isNaN(value)) return 1;
  return Math.max(0, value > 1 || text.endsWith('%') ? value / 100 : value);
}
