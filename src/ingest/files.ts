import {
  checkConfig,
  checkSourceName,
  configBeside,
  readConfigFile,
  sourceNameOf,
  type SourceConfig,
} from './config.js';
import { fileInput, type Input } from './read/input.js';

/** What a command line can say of its files. Each overrides the config. */
export interface FileOptions {
  source?: string;
  /** The path of a config, instead of the one beside the file. */
  config?: string;
  preset?: string;
  kind?: string;
}

export interface FileSource {
  name: string;
  paths: string[];
  /** The contents of its config file, where it has one. */
  config?: SourceConfig;
  overrides: SourceConfig;
}

export const overridesOf = ({ preset, kind }: FileOptions): SourceConfig =>
  checkConfig({ ...(preset !== undefined && { preset }), ...(kind !== undefined && { kind }) }, 'Options');

/** Groups files into sources by name, and reads their configs. */
export async function sourcesOfFiles(paths: readonly string[], options: FileOptions = {}): Promise<FileSource[]> {
  const overrides = overridesOf(options);
  const sources = new Map<string, FileSource>();
  for (const path of new Set(paths)) {
    const name = checkSourceName(options.source ?? sourceNameOf(path));
    const source = sources.get(name) ?? { name, paths: [], overrides };
    source.paths.push(path);
    source.config ??= await (options.config ? readConfigFile(options.config) : configBeside(path, name));
    sources.set(name, source);
  }
  return [...sources.values()];
}

export async function withInputs<T>(paths: readonly string[], work: (inputs: Input[]) => Promise<T>): Promise<T> {
  const inputs: Input[] = [];
  try {
    for (const path of paths) inputs.push(await fileInput(path));
    return await work(inputs);
  } finally {
    for (const input of inputs) await input.close();
  }
}
