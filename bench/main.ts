// npm run bench -- [SUITE...] --yardsticks DIR --peers DIR; docs/performance.md has the method and the figures.
import { mkdir } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { benchContributions } from './contributions.js';
import { writeSources } from './corners/sources.js';
import { benchCorners } from './corners/suite.js';
import { benchIdStability, benchIncrements } from './identity.js';
import { benchJurisdictions } from './jurisdictions.js';
import { benchAccuracy, benchSpeed } from './linkage.js';
import { scoreAddressParsing } from './parsing-addresses.js';
import { scoreNameParsing } from './parsing-names.js';
import { benchPipeline } from './pipeline.js';
import { REFERENCE_SIZE, show, sourceFiles, Workbench } from './workbench.js';
import { benchWorkers } from './workers.js';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    yardsticks: { type: 'string', default: '../shared' },
    peers: { type: 'string', default: join(tmpdir(), 'peer') },
    scratch: { type: 'string', default: join(tmpdir(), 'namesake-bench') },
    // The defaults were tuned on seed 1.
    seed: { type: 'string', default: '2' },
    records: { type: 'string', default: `${REFERENCE_SIZE}` },
    transactions: { type: 'string', default: '24500000' },
    workers: { type: 'string', default: '1,2,4' },
    voters: { type: 'string', default: '9900000' },
  },
});
const bench = new Workbench(resolve(values.yardsticks), values.peers, resolve(values.scratch), Number(values.seed));
const records = Number(values.records);
const workers = values.workers.split(',').map(Number);
const data = (path: string) => join(bench.yardsticks, 'data', path);

const SUITES: Record<string, () => Promise<void>> = {
  async parsing() {
    show('Names', scoreNameParsing(data('parsing/names.jsonl')));
    show('Addresses, held-out half', [scoreAddressParsing(data('parsing/addresses.jsonl')).heldOut]);
  },
  accuracy: () => benchAccuracy(bench, [...new Set([200_000, records])]),
  speed: () => benchSpeed(bench),
  jurisdictions: async () => show('Jurisdictions', await benchJurisdictions(data('native'))),
  async identity() {
    const set = await bench.civicSet(200_000);
    show('After adding 1% and a full run', [await bench.withDatabase((database) => benchIdStability(database, set))]);
    show('Ten increments', [await bench.withDatabase((database) => benchIncrements(database, set))]);
  },
  pipeline: () => benchPipeline(bench, records),
  corners: () => benchCorners(bench, records),
  workers: async () => benchWorkers(bench, await writeSources(bench, { records, share: 1 }), workers),
  voters: async () => benchWorkers(bench, await sourceFiles(await bench.voterSet(Number(values.voters))), workers),
  async contributions() {
    const file = join(bench.scratch, 'itcont.txt');
    const generator = [
      process.execPath,
      join(bench.yardsticks, 'bench/contributions.mjs'),
      await bench.civicSet(records),
    ];
    await bench.timed('sh', ['-c', '"$@" > "$0"', file, ...generator, values.transactions]);
    show('Contributions', [await bench.withDatabase((database) => benchContributions(bench, database, file))]);
  },
};

const unknown = positionals.find((name) => !(name in SUITES));
if (unknown) throw new Error(`There is no suite "${unknown}"; there are ${Object.keys(SUITES).join(', ')}`);
await mkdir(bench.scratch, { recursive: true });
for (const name of positionals.length > 0 ? positionals : Object.keys(SUITES)) await SUITES[name]();
