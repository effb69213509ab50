import type { Schemas } from '../api.js';
import { Table } from '../components/Table.js';

export const Rejects = ({ rejects }: { rejects: Schemas['ImportSummary']['first_rejects'] }) => (
  <Table
    name="Rows that could not be read"
    rows={rejects}
    columns={{
      'Rejected line': ({ file, line }) => `${file}:${line}`,
      Reason: ({ reason }) => reason,
      Text: ({ text }) => <code>{text.slice(0, 200)}</code>,
    }}
  />
);
