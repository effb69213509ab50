import { useQuery } from '@tanstack/react-query';
import { answer, api, type Schemas } from '../api.js';
import { Scrolling } from '../components/layout.js';
import { Failure, Warnings } from '../components/states.js';
import { joined, label } from '../format.js';
import { KINDS } from '../kinds.js';
import { Rejects } from './Rejects.js';

interface MappingPreviewProps {
  preview: Schemas['ImportPreview'];
  /** Fields with their new columns; null leaves a field empty. */
  onColumns: (columns: Record<string, string | null>) => void;
}

const ROWS_SHOWN = 5;

export function MappingPreview({ preview, onColumns }: MappingPreviewProps) {
  const { header, rows, mapping, problem, warnings, first_rejects } = preview;
  const fields = useQuery({ queryKey: ['fields'], queryFn: () => answer(api.GET('/v1/admin/fields')) });
  const names: string[] = fields.data?.data ?? [];
  const fieldOf = (column: string) => names.find((field) => mapping.columns[field]?.includes(column)) ?? '';
  const remap = (column: string, field: string) =>
    onColumns({ ...(fieldOf(column) && { [fieldOf(column)]: null }), ...(field && { [field]: column }) });
  const order =
    'full_name' in mapping.columns &&
    (mapping.name_order === 'family-first' ? 'family name first' : 'given name first');
  return (
    <>
      <p className="quiet">
        Read as: {joined([KINDS[mapping.kind].many, mapping.preset, `trust ${mapping.trust}`, order])}
      </p>
      <Failure error={problem ? new Error(problem) : null} />
      <Warnings warnings={warnings} />
      <Scrolling name="The first rows">
        <table className="preview">
          <thead>
            <tr>
              {header.map((column) => (
                <th key={column} scope="col">
                  <label className="field">
                    <span>{column}</span>
                    <select
                      className={fieldOf(column) ? 'mapped' : ''}
                      value={fieldOf(column)}
                      onChange={(event) => remap(column, event.target.value)}
                    >
                      <option value="">{column === mapping.key ? 'Key' : 'Not used'}</option>
                      {names.map((field) => (
                        <option key={field} value={field}>
                          {label(field)}
                        </option>
                      ))}
                    </select>
                  </label>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.slice(0, ROWS_SHOWN).map((row, at) => (
              <tr key={at}>
                {row.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
      {first_rejects.length > 0 && <Rejects rejects={first_rejects} />}
    </>
  );
}
