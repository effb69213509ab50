import { Argument, InvalidArgumentError, Option, type Command } from 'commander';
import type { Pool } from '../../db/pool.js';
import { KIND_NAMES, type KindName } from '../../kinds/fields.js';
import type { Steward } from '../../pipeline/steward.js';
import type { RecordReference } from '../../stewardship/members.js';
import { cliActor, withDatabase, type Commands } from '../command.js';
import { printJson } from '../output.js';

type Actions = typeof import('../../pipeline/steward.js');
interface Noted {
  note?: string;
}

const RECORD_HELP = 'SOURCE:KEY, or SOURCE:KEY#1 for the second person that a row names';

function parseRecord(text: string): RecordReference {
  const [, source, source_pk, part] = /^([^:]+):(.+?)(?:#(\d))?$/s.exec(text) ?? [];
  if (!source) throw new InvalidArgumentError(`Expected ${RECORD_HELP}.`);
  return { source, source_pk, part: part ? Number(part) : undefined };
}
const addRecord = (text: string, records: RecordReference[] = []) => [...records, parseRecord(text)];

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Expected a whole number.');
  return Number(text);
}

const kindOption = () => new Option('--kind <kind>', 'the kind of entity').choices(KIND_NAMES);
const limitOption = () => new Option('--limit <count>', 'the most to print').argParser(wholeNumber).default(20);

async function perform({ note }: Noted, action: (actions: Actions, pool: Pool, steward: Steward) => Promise<unknown>) {
  const actions = await import('../../pipeline/steward.js');
  printJson(await withDatabase((pool) => action(actions, pool, { actor: cliActor(), note })));
}

export const stewardCommands: Commands = (program) => {
  addActions(program);
  addReadings(program);
};

function addActions(program: Command): void {
  const action = (usage: string, description: string) =>
    program.command(usage).description(description).option('--note <text>', 'why, for the log');

  action('decide', 'say that records are the same entity, or different ones')
    .addArgument(new Argument('<verdict>').choices(['same', 'different']))
    .argument('<record>', RECORD_HELP, parseRecord)
    .argument('<others...>', 'more records', addRecord)
    .addOption(kindOption().default('person'))
    .action(
      (
        verdict: 'same' | 'different',
        first: RecordReference,
        others: RecordReference[],
        options: Noted & { kind: KindName },
      ) =>
        perform(options, ({ decide }, pool, steward) =>
          decide(pool, steward, { kind: options.kind, verdict, records: [first, ...others] }),
        ),
    );

  action('merge <id> <ids...>', 'merge entities; the oldest id lives').action(
    (id: string, ids: string[], options: Noted) =>
      perform(options, ({ merge }, pool, steward) => merge(pool, steward, [id, ...ids])),
  );

  action('split <id>', 'take records out of an entity, into one of their own')
    .argument('<records...>', RECORD_HELP, addRecord)
    .action((id: string, records: RecordReference[], options: Noted) =>
      perform(options, ({ split }, pool, steward) => split(pool, steward, id, records)),
    );

  action('pin <id> <field> [value]', 'fix the value of a golden field; "" empties it')
    .option('--from <record>', `take the value from a record: ${RECORD_HELP}`, parseRecord)
    .action((id: string, field: string, value: string | undefined, options: Noted & { from?: RecordReference }) =>
      perform(options, ({ pin }, pool, steward) => pin(pool, steward, id, { field, value, record: options.from })),
    );

  for (const [name, description] of [
    ['verify', 'mark an entity as verified'],
    ['suppress', 'withhold an entity from read keys, exports and the marts'],
  ] as const) {
    action(`${name} <id>`, description).action((id: string, options: Noted) =>
      perform(options, ({ mark }, pool, steward) => mark(pool, steward, id, name)),
    );
  }

  program
    .command('unsuppress <id>')
    .description("undo stewards' suppressions of an entity")
    .action((id: string) => perform({}, ({ unsuppress }, pool, { actor }) => unsuppress(pool, actor, id)));

  program
    .command('undo')
    .description('undo a decision of any sort')
    .argument('<decision>', 'its number in the log', wholeNumber)
    .action((id: number) => perform({}, ({ undo }, pool, { actor }) => undo(pool, actor, id)));
}

function addReadings(program: Command): void {
  program
    .command('decisions')
    .description("print the stewards' log, latest first")
    .addOption(kindOption())
    .addOption(limitOption())
    .option('--entity <id>', 'only decisions on records that this entity has or had')
    .action(async (options: { kind?: KindName; limit: number; entity?: string }) => {
      const { readLog } = await import('../../stewardship/log.js');
      printJson(await withDatabase((pool) => readLog(pool, { ...options, entityId: options.entity })));
    });

  const review = program.command('review').description('work through the doubtful pairs');
  review
    .command('list', { isDefault: true })
    .description('print them with the evidence, most useful first; answer with "decide"')
    .addOption(kindOption())
    .addOption(limitOption())
    .action(async (options: { kind?: KindName; limit: number }) => {
      const { readReviewQueue, reviewItemSchema } = await import('../../pipeline/steward-review.js');
      printJson(reviewItemSchema.array().parse(await withDatabase((pool) => readReviewQueue(pool, options))));
    });
  review
    .command('skip')
    .description('put a pair at the back of the queue')
    .argument('<item>', 'its id', wholeNumber)
    .action(async (id: number) => {
      const { skipItem } = await import('../../stewardship/review.js');
      printJson(await withDatabase((pool) => skipItem(pool, id)));
    });

  program
    .command('sample')
    .description('draw entities at random with their records, for spot checks')
    .addOption(kindOption().default('person'))
    .addOption(limitOption())
    .option('--min-records <count>', 'only entities of at least this many records', wholeNumber, 2)
    .option('--seed <number>', 'the same seed draws the same sample', wholeNumber)
    .action(async (options: { kind: KindName; limit: number; minRecords: number; seed?: number }) => {
      const { sampleEntities } = await import('../../pipeline/steward-review.js');
      printJson(await withDatabase((pool) => sampleEntities(pool, options)));
    });
}
