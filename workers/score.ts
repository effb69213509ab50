import { parentPort, workerData } from 'node:worker_threads';
import { ORGANIZATION_LINKAGE } from '../src/kinds/organization/linkage/spec.js';
import { PERSON_LINKAGE } from '../src/kinds/person/linkage/spec.js';
import { workOn, type JobShare } from '../src/linkage/jobs.js';
import type { Rows } from '../src/linkage/prepare.js';

const spec = [PERSON_LINKAGE, ORGANIZATION_LINKAGE].find(({ name }) => name === workerData);
if (!spec) throw new Error(`No linkage is declared for ${String(workerData)}`);

// A thread serves one resolve, so every job's rows are the same. Keeping the first copy keeps what is bound to it.
let rows: Rows | undefined;

parentPort?.on('message', (share: JobShare) => {
  if ('rows' in share.job) share.job.rows = rows ??= share.job.rows;
  parentPort?.postMessage(workOn(spec, share));
});
