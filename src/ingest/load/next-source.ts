import type { SourceConfig } from '../config.js';
import type { Source } from '../plan.js';
import { linksInto, type Inferred } from '../source.js';
import type { StoredSource } from './stored-source.js';

interface Given {
  config?: SourceConfig;
  overrides?: SourceConfig;
  mode?: 'replace' | 'append';
}

/** A source as it stands before its next files are opened. */
export function nextSource(name: string, stored: StoredSource | undefined, given: Given, sources: Source[]): Source {
  const before: Source = stored?.removed_at === null ? stored : { name, config: {}, inferred: {} };
  const { kind, key, config_keys = [] } = before.inferred;
  // What was set by `source set` or a flag stays; what the config file said, and no longer says, goes.
  const kept = Object.entries(before.config).filter(([setting]) => !given.config || !config_keys.includes(setting));
  const config: SourceConfig = { ...Object.fromEntries(kept), ...given.config, ...given.overrides };

  // A new snapshot shows its name order anew, and may have a key where the last had none.
  const keepsKey = key && config.preset === before.config.preset;
  const inferred: Inferred =
    given.mode === 'replace' ? { ...(kind && { kind }), ...(keepsKey && { key }) } : before.inferred;
  const links = linksInto(name, [...sources.filter((other) => other.name !== name), { name, config }]);
  return {
    name,
    config,
    inferred: { ...inferred, links, config_keys: given.config ? Object.keys(given.config) : config_keys },
  };
}
