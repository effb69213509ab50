import { readFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { FIELDS, KIND_NAMES } from '../kinds/fields.js';
import { UserError } from '../normalize/errors.js';
import { DATE_ORDERS } from './dates.js';
import { LIMITS } from './limits.js';

export const PRESET_NAMES = [
  ...['fec-cn', 'fec-itcont', 'openstates', 'nc-voters', 'irs-bmf', 'irs-990-officers', 'nccs', 'hifld', 'parcels'],
  ...['census-gazetteer', 'dotgov', 'nces', 'manual', 'ai-extraction'],
] as const;
export type PresetName = (typeof PRESET_NAMES)[number];

/** Text that PostgreSQL can hold in JSON: no NUL, and no half of a surrogate pair. */
const text = z
  .string()
  .min(1)
  .max(LIMITS.keyLength)
  .regex(/^[^\0\p{Cs}]*$/u, 'It holds a character that is not text');

export const sourceNameSchema = text.max(100).regex(/^[^/\p{Cc}]*$/u, 'It may hold no slash or control character');

const linkSchema = z.union([
  z.strictObject({ column: text, source: sourceNameSchema, source_column: text }),
  z.strictObject({ column: text, name: text }),
]);

export const sourceConfigSchema = z.strictObject({
  preset: z.enum(PRESET_NAMES).optional().describe('A known layout, which the other keys override.'),
  kind: z.enum(KIND_NAMES).optional().describe('What a row describes. Inferred when unset.'),
  key: text.optional().describe('The column that identifies a row. Default: `id` if it is unique, else a hash.'),
  columns: z
    .partialRecord(z.enum(FIELDS), z.union([text, z.array(text).min(1).max(10), z.null()]))
    .optional()
    .describe('Field to column. Several columns are joined by spaces; null leaves the field empty.'),
  constants: z
    .partialRecord(z.enum(FIELDS), z.union([text, z.number(), z.boolean()]))
    .optional()
    .describe('Field to a value that holds for every row.'),
  trust: z.number().min(0).max(1).optional().describe('Default 0.8.'),
  name_order: z.enum(['given-first', 'family-first']).optional().describe('Inferred from the whole file when unset.'),
  date_order: z
    .enum(DATE_ORDERS)
    .optional()
    .describe('How to read 03/04/1980. Inferred from the first rows when unset.'),
  one_row_per_entity: z.boolean().optional().describe('No two rows are the same entity.'),
  compare: z.array(text).max(20).optional().describe('More columns to use as evidence.'),
  country: text.optional().describe('Default US.'),
  match_target: z.boolean().optional().describe('It is matched against, but its unmatched rows are not served.'),
  links: z.array(linkSchema).max(20).optional().describe('Columns whose equal values mean the same entity.'),
  transactions: z.boolean().optional().describe('Rows that are equal in every mapped field become one record.'),
  address_role: text.optional().describe("What a row's entity is to its address, such as `parcel_owner`."),
  header: z.array(text).min(1).max(LIMITS.columns).optional().describe('The columns of a file with no header row.'),
  sheet: text.optional().describe('The worksheet to read. Default: the first with a known header.'),
});
export type SourceConfig = z.infer<typeof sourceConfigSchema>;

export function parseConfig(json: string, where: string): SourceConfig {
  let value: unknown;
  try {
    value = JSON.parse(json);
  } catch (error) {
    throw new UserError(`${where} is not valid JSON: ${(error as Error).message}`);
  }
  return checkConfig(value, where);
}

export function checkConfig(value: unknown, where: string): SourceConfig {
  const { data, error } = sourceConfigSchema.safeParse(value, { reportInput: true });
  if (data) return data;
  throw new UserError(`${where}: ${error.issues.map(describeIssue).join('; ')}`);
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const path = issue.path.join('.');
  if (issue.code === 'unrecognized_keys') {
    const keys = issue.keys.map((key) => `"${key}"`).join(', ');
    if (path === '') return `unknown key ${keys} (known: ${Object.keys(sourceConfigSchema.shape).join(', ')})`;
    return `unknown ${issue.path[0] === 'links' ? 'key' : 'field'} ${keys} in "${path}"`;
  }
  const given = typeof issue.input === 'object' ? '' : ` is ${JSON.stringify(issue.input)}`;
  return `"${path}"${given}: ${issue.message}`;
}

export function checkSourceName(name: string): string {
  const { error } = sourceNameSchema.safeParse(name);
  if (error) throw new UserError(`"${name}" cannot name a source: ${error.issues[0].message}`);
  return name;
}

export const sourceNameOf = (path: string): string => basename(path).split('.')[0];

export async function readConfigFile(path: string): Promise<SourceConfig> {
  const bytes = await readFile(path).catch((error: NodeJS.ErrnoException) => {
    throw new UserError(`Cannot read ${path}: ${error.message}`, error.code === 'ENOENT' ? 'not_found' : 'invalid');
  });
  return parseConfig(new TextDecoder().decode(bytes), path);
}

/** `NAME.source.json` beside the file, if there is one. */
export async function configBeside(path: string, name = sourceNameOf(path)): Promise<SourceConfig | undefined> {
  try {
    return await readConfigFile(join(dirname(path), `${name}.source.json`));
  } catch (error) {
    if (!(error instanceof UserError && error.fault === 'not_found')) throw error;
    return name === sourceNameOf(path) ? undefined : configBeside(path);
  }
}
