import type { Client } from '../db/pool.js';
import { writeAssignments } from './write-assignments.js';
import { writeChanges } from './write-changes.js';
import { writeEndings } from './write-endings.js';
import type { IdentityPlan } from './identify.js';

/** The tables that a first publish fills with many rows. */
export const IDENTITY_TABLES = ['assignment'];

export interface Publication {
  version: number;
  /** By row. An entity is served when any of its rows is. */
  served: Uint8Array;
  /** The entities whose golden record changed. */
  updatedIds: Iterable<string>;
  /** As in `Constraints`. A settled row that keeps its id keeps its method and probability. */
  settled?: Int32Array;
}

/** Carries out a plan inside the publishing transaction. Returns the records that it shows again or hides. */
export async function writeIdentity(
  client: Client,
  plan: IdentityPlan,
  publication: Publication,
): Promise<{ servedChanged: number[] }> {
  const servedChanged = await writeAssignments(client, plan, publication);
  await writeEndings(client, plan, publication.version);
  await writeChanges(client, plan, publication);
  return { servedChanged };
}
