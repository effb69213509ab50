import type { KindName } from '../kinds/fields.js';
import type { SourceConfig } from './config.js';
import type { DateOrder } from './dates.js';
import { headerKey } from './mapping/spellings.js';
import { PRESETS, type Preset } from './presets.js';

/** What was learned from a source's files, and from other sources, rather than set in its config. */
export type Inferred = {
  kind?: KindName;
  /** The key column, or null where rows are keyed by their hash. */
  key?: string | null;
  name_order?: SourceConfig['name_order'];
  date_order?: DateOrder;
  has_shared_keys?: boolean;
  /** The keys that its config file had. */
  config_keys?: string[];
  /** Columns that other sources link to, by link name. */
  links?: Record<string, string>;
};

/** A row of the table `source`, or its like for a file that is not stored. */
export interface SourceRow {
  name: string;
  config: Record<string, unknown>;
  inferred: Record<string, unknown>;
}

/** Both were checked before they were stored. */
export const configOf = (source: SourceRow) => source.config as SourceConfig;
export const inferredOf = (source: SourceRow) => source.inferred as Inferred;

export const presetOf = ({ preset }: SourceConfig): Partial<Preset> => (preset ? PRESETS[preset] : {});

export type Settings = ReturnType<typeof settingsOf>;

/** What holds for a source: its config over its preset, over what was inferred, over the defaults. */
export function settingsOf(source: SourceRow) {
  const config = configOf(source);
  const inferred = inferredOf(source);
  const preset = presetOf(config);
  const set = { ...preset, ...config };
  const columns = config.columns ?? {};
  const presetConstants = Object.entries(preset.constants ?? {}).filter(([field]) => !(field in columns));
  const links = [...(preset.links ?? []), ...(config.links ?? [])];
  return {
    kind: set.kind ?? inferred.kind ?? 'person',
    key: config.key ?? inferred.key ?? null,
    columns,
    presetColumns: preset.columns ?? {},
    constants: { ...Object.fromEntries(presetConstants), ...config.constants },
    trust: set.trust ?? 0.8,
    nameOrder: set.name_order ?? inferred.name_order ?? 'given-first',
    dateOrder: set.date_order ?? inferred.date_order,
    oneRowPerEntity: set.one_row_per_entity ?? false,
    compare: set.compare ?? [],
    country: (set.country ?? 'US').toUpperCase().replace(/^(USA|UNITED STATES)$/, 'US'),
    matchTarget: set.match_target ?? false,
    links: {
      ...inferred.links,
      ...Object.fromEntries(links.map((link) => [linkName(source.name, link), link.column])),
    },
    transactions: set.transactions ?? false,
    addressRole: set.address_role ?? 'located_at',
    hasSharedKeys: inferred.has_shared_keys ?? false,
  };
}

type Link = NonNullable<SourceConfig['links']>[number];

/** A pair of columns has the same name whichever side declares it. */
function linkName(sourceName: string, link: Link): string {
  if ('name' in link) return link.name;
  const ends = [`${sourceName}.${headerKey(link.column)}`, `${link.source}.${headerKey(link.source_column)}`];
  return ends.sort().join('=');
}

/** The columns of the named source that other sources' configs link to. */
export function linksInto(
  name: string,
  sources: readonly Pick<SourceRow, 'name' | 'config'>[],
): Record<string, string> {
  const entries = sources.flatMap((other) =>
    ((other.config as SourceConfig).links ?? []).flatMap((link) =>
      'source' in link && link.source === name ? [[linkName(other.name, link), link.source_column] as const] : [],
    ),
  );
  return Object.fromEntries(entries);
}
