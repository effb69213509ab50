import type { Field, KindName } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { PRESET_NAMES, type SourceConfig } from './config.js';
import { DATE_FIELDS, inferDateOrder } from './dates.js';
import { keyIn } from './keys.js';
import { findColumn, listColumns, mapColumns, requireColumn } from './mapping/columns.js';
import { jointHeader } from './mapping/joint-header.js';
import { inferKind } from './mapping/kind.js';
import { areRespelled, holdsDigits, isRounded } from './numbers.js';
import { PRESETS } from './presets.js';
import { refuseWideHeader } from './read/find-header.js';
import type { Input } from './read/input.js';
import { openTable, type OpenTable } from './read/open-table.js';
import { underHeader } from './read/pieces.js';
import { presetOf, settingsOf, type Inferred, type SourceRow } from './source.js';

export interface Source extends SourceRow {
  config: SourceConfig;
  inferred: Inferred;
}

/** How the files of one load will be read. */
export interface Plan {
  source: Source;
  /** The columns of all its files. */
  header: string[];
  tables: OpenTable[];
  /** The key is a column named `id`, which must prove to be unique. */
  keyIsGuessed: boolean;
  warnings: string[];
}

export interface PlanOptions {
  /** The inputs are only the starts of files. */
  partial?: boolean;
  /** Files with the same columns are read under this header, so that their rows compare with the stored ones. */
  earlierHeader?: string[];
  /** Without the key column that was inferred earlier, the files are refused rather than keyed anew. */
  keepsKey?: boolean;
  /** Whether a key such as `12.0` is meant as it is typed. Asked only of files that have such keys. */
  takesKeysAsTyped?: () => Promise<boolean>;
  /** Hears of a mapping that names nothing, which is otherwise refused. */
  onProblem?: (problem: string) => void;
}

/** A source must fill one of these, or it describes nothing. */
const NEEDED: Record<KindName, Field[]> = {
  person: ['full_name', 'last_name', 'first_name', 'voter_id', 'email', 'phone', 'organization'],
  organization: ['name', 'full_name', 'ein'],
  jurisdiction: ['name', 'full_name', 'geoid', 'fips_code', 'nces_id', 'website'],
  meeting: ['event_id', 'event_title', 'event_date'],
  bill: ['bill_number', 'title', 'bill_title', 'name', 'openstates_id'],
  address: ['address', 'lat', 'zip', 'city'],
};

/** Opens the files and settles their source's kind and key. What `known.inferred` already holds is kept. */
export async function planLoad(
  known: Source,
  inputs: Input[],
  { partial, earlierHeader = [], keepsKey, takesKeysAsTyped, onProblem }: PlanOptions = {},
): Promise<Plan> {
  const { config } = known;
  const preset = presetOf(config);
  const columns = [...namedColumns(known).map(({ column }) => column), ...(preset.signature ?? [])];
  const options = { columns, header: config.header ?? preset.header, sheet: config.sheet, partial };
  const tables: OpenTable[] = [];
  for (const input of inputs) tables.push(await openTable(input, options));

  const { header, warnings } = jointHeader(tables, earlierHeader);
  const where = inputs.map((input) => input.name).join(', ');
  refuseWideHeader(where, header.length);
  const recognized = config.header ? undefined : tables[0].layout.preset;
  const source = {
    ...known,
    config: recognized && !config.preset ? { ...config, preset: recognized } : config,
    inferred: { ...known.inferred },
  };
  if (!keepsKey && findColumn(header, source.inferred.key ?? '') < 0 && source.inferred.key) delete source.inferred.key;
  for (const table of tables) checkColumns(source, table.header, table.input.name);

  const sample = tables.flatMap(({ sample, layout }) => underHeader(header, layout, sample.rows));
  source.inferred.kind ??= inferKind(header, sample, settingsOf(source));
  const problem = mappingProblem(source, header, where);
  if (problem && !onProblem) throw new UserError(problem);
  if (problem) onProblem?.(problem);
  const keyIsGuessed = settleKey(source, header);
  const respelled = tables.filter((table) => areRespelled(sampledKeys(source, table)));
  if (respelled.length > 0 && !(await takesKeysAsTyped?.()))
    for (const { layout } of respelled) layout.hasRespelledKeys = true;
  warnings.push(
    ...tables.flatMap((table) => table.warnings),
    ...settleDateOrder(source, header, sample),
    ...roundedColumns(source, header, sample),
    ...presetHints(source.config, header),
  );
  return { source, header, tables, keyIsGuessed, warnings };
}

function namedColumns({ config, inferred }: Source): { setting: string; column: string }[] {
  const settings: [string, string | string[] | null | undefined][] = [
    ['key', config.key ?? inferred.key],
    ...Object.entries(config.columns ?? {}).map(
      ([field, names]) => [`columns.${field}`, names] as [string, typeof names],
    ),
    ['compare', config.compare],
    ['links', [...(config.links ?? []).map((link) => link.column), ...Object.values(inferred.links ?? {})]],
  ];
  return settings.flatMap(([setting, names]) => [names ?? []].flat().map((column) => ({ setting, column })));
}

/** Refuses a config that names a column which the header lacks. */
export function checkColumns(source: Source, header: readonly string[], where: string): void {
  for (const { setting, column } of namedColumns(source)) requireColumn(header, column, setting, where);
  const { preset } = source.config;
  const signature = presetOf(source.config).signature ?? [];
  if (preset && signature.length > 0 && signature.every((column) => findColumn(header, column) < 0)) {
    requireColumn(header, signature[0], `preset ${preset}`, where);
  }
}

export function mappingProblem(source: Source, header: readonly string[], where: string): string | undefined {
  const settings = settingsOf(source);
  const mapping = mapColumns(header, settings);
  const needed = NEEDED[settings.kind];
  if (needed.some((field) => mapping.has(field))) return undefined;
  return (
    `${where} has no column that is recognized as ${needed.slice(0, 2).join(' or ')}, so its rows name no ${settings.kind}. ` +
    `Set "columns" or "kind" in its config, or "header" if it has no header row. ${listColumns(header)}`
  );
}

function settleKey({ config, inferred }: Source, header: string[]): boolean {
  if (config.key !== undefined || inferred.key !== undefined) return false;
  const { key } = presetOf(config);
  const presetAt = key === undefined ? -1 : findColumn(header, key);
  const idAt = header.findIndex((name) => name.toLowerCase() === 'id');
  inferred.key = header[presetAt] ?? header[idAt] ?? null;
  return presetAt < 0 && idAt >= 0;
}

function sampledKeys(source: Source, { header, sample, layout }: OpenTable): string[] {
  const { key } = settingsOf(source);
  const keyAt = key === null ? -1 : findColumn(header, key);
  return keyAt < 0 ? [] : sample.rows.map((row) => keyIn(row[keyAt], layout)).filter(Boolean);
}

function roundedColumns(source: Source, header: string[], sample: string[][]): string[] {
  const settings = settingsOf(source);
  const places = [...mapColumns(header, settings)].flatMap(([field, at]) => (holdsDigits(field) ? at : []));
  if (settings.key !== null) places.push(findColumn(header, settings.key));
  return [...new Set(places)].flatMap((at) => {
    const rounded = sample.map((row) => row[at].trim()).find(isRounded);
    return rounded
      ? `"${header[at]}" has numbers that a spreadsheet rounded, such as ${rounded}; they identify nobody. Export the file again with that column as text.`
      : [];
  });
}

function settleDateOrder(source: Source, header: string[], sample: string[][]): string[] {
  const settings = settingsOf(source);
  if (settings.dateOrder) return [];
  const mapping = mapColumns(header, settings);
  const places = DATE_FIELDS.flatMap((field) => mapping.get(field) ?? []);
  const { order, warning } = inferDateOrder(sample.flatMap((row) => places.map((at) => row[at])));
  if (order) source.inferred.date_order = order;
  return warning ? [warning] : [];
}

function presetHints(config: SourceConfig, header: string[]): string[] {
  if (config.preset || config.key) return [];
  const fitting = PRESET_NAMES.find(
    (name) => PRESETS[name].signature?.every((column) => header.includes(column)) && PRESETS[name].signature.length > 1,
  );
  return fitting
    ? [`This looks like the preset ${fitting} (${PRESETS[fitting].description}), which would set its key and trust.`]
    : [];
}
