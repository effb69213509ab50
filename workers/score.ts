import { parentPort, workerData } from 'node:worker_threads';
import { ORGANIZATION_LINKAGE } from '../src/kinds/organization/linkage/spec.js';
import { PERSON_LINKAGE } from '../src/kinds/person/linkage/spec.js';
import { workOn, type JobShare } from '../src/linkage/jobs.js';

const spec = [PERSON_LINKAGE, ORGANIZATION_LINKAGE].find(({ name }) => name === workerData);
if (!spec) throw new Error(`No linkage is declared for ${String(workerData)}`);

parentPort?.on('message', (share: JobShare) => parentPort?.postMessage(workOn(spec, share)));
