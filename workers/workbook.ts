import { parentPort, workerData } from 'node:worker_threads';
import { readWorksheet, type WorksheetRequest } from '../src/ingest/read/worksheet.js';

parentPort?.postMessage(await readWorksheet(workerData as WorksheetRequest));
