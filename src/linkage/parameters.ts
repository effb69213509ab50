import { z } from 'zod';
import { UserError } from '../normalize/errors.js';

const probability = z.number().gt(0).max(1);
const perRecord = z.number().gt(0).max(1e6);

/** What training learns, apart from the counts of values. What is left out keeps its prior. */
export const parametersSchema = z.object({
  kind: z.string(),
  duplicates_per_record: perRecord.describe('How many other records of its own entity a record has, on average'),
  lookalikes_per_record: z.record(z.string(), perRecord).describe('The same for relatives and other such classes'),
  fields: z
    .record(z.string(), z.record(z.string(), z.object({ m: probability, u: probability.optional() })))
    .describe("By field and level: m among matches, u among strangers. Without u, the value's frequency gives it"),
  broad_blocking: z.boolean().describe('Whether the wider blocking rules are used too'),
  training: z.object({ pairs: z.number(), labels: z.number(), iterations: z.number(), converged: z.boolean() }),
});

export type Parameters = z.infer<typeof parametersSchema>;

export function readParameters(kind: string, json: unknown): Parameters {
  const { data, error } = parametersSchema.safeParse(json);
  if (!data) throw new UserError(`This is not a model: ${error.issues[0].path.join('.')}: ${error.issues[0].message}`);
  if (data.kind !== kind) throw new UserError(`This model is for the kind ${data.kind}, not ${kind}.`);
  return data;
}
