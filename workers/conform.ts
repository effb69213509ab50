export { conformJob as default } from '../src/pipeline/dedupe/conform-job.js';
