import { copyFile, mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import { REFERENCE_SIZE, round, show, sourceFiles, type Cost, type Score, type Workbench } from './workbench.js';

const SPLINK_THRESHOLDS = [0.1, 0.3, 0.5, 0.7, 0.9, 0.99];
const LABELLED_SETS = ['fec-candidates', 'historical-50k', 'febrl3'];
const TIMINGS = 3;

async function dedupe(bench: Workbench, files: string[], ...flags: string[]) {
  const out = join(bench.scratch, 'ours.csv');
  return { out, ...(await bench.namesake(['dedupe', ...files, '--out', out, ...flags])) };
}

/** Splink's best is chosen by looking at the truth, which no user can do. */
async function splinkAtBest(bench: Workbench, set: string): Promise<Score> {
  await bench.splink(set, join(bench.scratch, 'splink.csv'), SPLINK_THRESHOLDS);
  const scores: Score[] = [];
  for (const threshold of SPLINK_THRESHOLDS)
    scores.push(await bench.score(set, join(bench.scratch, `splink.${threshold}.csv`)));
  return scores.sort((a, b) => b.f1 - a.f1)[0];
}

export async function benchAccuracy(bench: Workbench, civicSizes = [200_000, REFERENCE_SIZE]): Promise<void> {
  const labelled = (name: string) => join(bench.yardsticks, 'data/linkage', name);
  const sets = new Map(LABELLED_SETS.map((name) => [name, labelled(name)]));
  for (const size of civicSizes) sets.set(`civic ${size}`, await bench.civicSet(size));
  const ours = async (set: string) => bench.score(set, (await dedupe(bench, await sourceFiles(set))).out);

  const rows: Record<string, object> = {};
  for (const [name, set] of sets) {
    const [score, peer] = [await ours(set), await splinkAtBest(bench, set)];
    rows[name] = { ...score, "Splink's best F1": peer.f1, 'errors against it': round((1 - score.f1) / (1 - peer.f1)) };
  }
  rows['irs-nonprofits'] = await ours(labelled('irs-nonprofits'));

  const civic = await bench.civicSet(200_000);
  const addresses = await dedupe(bench, await sourceFiles(civic), '--kind', 'address');
  rows['civic 200000 addresses'] = await bench.score(civic, addresses.out, 'address');

  // Copied away from its config, which says that it has one row for each person.
  const alone = join(bench.scratch, 'alone');
  await mkdir(alone, { recursive: true });
  for (const size of civicSizes) {
    const set = await bench.civicSet(size);
    await copyFile(join(set, 'voters.csv'), join(alone, 'voters.csv'));
    const { falsePairs } = await bench.score(set, (await dedupe(bench, [join(alone, 'voters.csv')])).out);
    rows[`civic ${size} voters alone`] = { falsePairs };
  }
  show('Linkage with default settings, pairwise', rows);
}

const median = (costs: Cost[]): Cost => costs.sort((a, b) => a.seconds - b.seconds)[costs.length >> 1];

export async function benchSpeed(bench: Workbench): Promise<void> {
  const rows: Record<number, object> = {};
  for (const size of [5000, 200_000, REFERENCE_SIZE]) {
    const set = await bench.civicSet(size);
    const costs = { ours: [] as Cost[], peer: [] as Cost[] };
    for (let turn = 0; turn < TIMINGS; turn++) {
      costs.ours.push(await dedupe(bench, await sourceFiles(set)));
      costs.peer.push(await bench.splink(set, join(bench.scratch, 'splink.csv'), [0.3]));
    }
    const [ours, peer] = [median(costs.ours), median(costs.peer)];
    rows[size] = {
      seconds: ours.seconds,
      "Splink's": peer.seconds,
      'times as fast': round(peer.seconds / ours.seconds),
      MB: ours.megabytes,
      "Splink's MB": peer.megabytes,
    };
  }
  show(`dedupe, whole process; the median of ${TIMINGS} turns each`, rows);
}
