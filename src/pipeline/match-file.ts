import type { Pool } from '../db/pool.js';
import type { SourceConfig } from '../ingest/config.js';
import { csvLine } from '../ingest/csv-output.js';
import { fieldsOf, profileOf } from '../ingest/fields.js';
import { planLoad, type Plan } from '../ingest/plan.js';
import type { Input } from '../ingest/read/input.js';
import { pieceReader, Reading } from '../ingest/records.js';
import { summarize, type ReadSummary } from '../ingest/summary.js';
import { KINDS } from '../kinds/registry.js';
import { matchRows, MAX_MATCH_RECORDS, type MatchResult } from './match.js';

const ADDED_COLUMNS = ['resolved_id', 'match_probability', 'match_decision', 'match_reason'];

export interface MatchedFile {
  summary: ReadSummary;
  /** Filled in as `csv` is read. */
  decisions: Record<MatchResult['decision'], number>;
  csv: AsyncIterable<string>;
}

/** The user's own rows, in order, each with its entity. An id is given only for a match, never for a doubt. */
export async function matchFile(pool: Pool, input: Input, config: SourceConfig): Promise<MatchedFile> {
  const first = await planLoad({ name: input.name, config, inferred: { key: null } }, [input]);
  // The order of names is known only from the whole file.
  const { plan, summary } = await Reading.run(first, async (reading) => {
    for (const records = reading.read(); !(await records.next()).done;);
    return { plan: { ...first, source: reading.source() }, summary: summarize(reading) };
  });
  const decisions = { match: 0, review: 0, none: 0 };
  return { summary, decisions, csv: matchedLines(pool, plan, decisions) };
}

async function* matchedLines(pool: Pool, { source, header, tables }: Plan, decisions: MatchedFile['decisions']) {
  const profile = profileOf(source);
  const readPiece = pieceReader(source, header);
  yield csvLine([...header, ...ADDED_COLUMNS.map((name) => unusedName(name, header))]);

  for await (const piece of tables[0].pieces()) {
    const { rows, lines, rejects } = readPiece(piece);
    const output = rejects.map(({ line, text, reason }) => {
      decisions.none++;
      return { line, text: csvLine([text, ...header.slice(1).fill(''), '', '', 'none', `unreadable: ${reason}`]) };
    });
    for (let from = 0; from < rows.length; from += MAX_MATCH_RECORDS) {
      const batch = rows.slice(from, from + MAX_MATCH_RECORDS);
      const results = await matchRows(pool, KINDS[profile.kind], {
        source: profile,
        fields: fieldsOf(source, header, batch),
      });
      results.forEach(({ decision, reason, candidates }, at) => {
        const best = candidates.at(0);
        const added = [decision === 'match' ? best?.id : '', best?.probability, decision, reason];
        decisions[decision]++;
        output.push({ line: lines[from + at], text: csvLine([...batch[at], ...added]) });
      });
    }
    yield output
      .sort((a, b) => a.line - b.line)
      .map((row) => row.text)
      .join('');
  }
}

/** A list that was matched before already has the added columns. */
function unusedName(name: string, header: readonly string[]): string {
  let candidate = name;
  for (let count = 2; header.includes(candidate); count++) candidate = `${name}_${count}`;
  return candidate;
}
