import { UserError } from '../normalize/errors.js';
import {
  checkConfig,
  checkSourceName,
  configBeside,
  readConfigFile,
  sourceNameOf,
  type SourceConfig,
} from './config.js';
import { fileInput, type Input } from './read/input.js';
import { presetOf } from './source.js';

/** What a command line can say of its files. Each overrides the config. */
export interface FileOptions {
  source?: string;
  /** The path of a config, instead of the one beside the file. */
  config?: string;
  preset?: string;
  /** Sets the kind of files whose config has none, and leaves out those whose config has another. */
  kind?: string;
  onSkipped?: (message: string) => void;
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
  if (!overrides.kind) return [...sources.values()];
  const ofKind = [...sources.values()].filter(({ name, config = {} }) => {
    const declared = config.kind ?? presetOf(config).kind ?? overrides.kind;
    if (declared !== overrides.kind)
      options.onSkipped?.(`Skipped ${name}: its config says that its kind is ${declared}.`);
    return declared === overrides.kind;
  });
  if (ofKind.length === 0) throw new UserError(`By their configs, none of the files is of the kind ${overrides.kind}`);
  return ofKind;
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
