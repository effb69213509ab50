import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { answer, api, jsonOf, upload, type Schemas } from '../api.js';
import { UploadProgress } from '../components/DropZone.js';
import { Choice, Field } from '../components/Field.js';
import { Card, Figures } from '../components/layout.js';
import { Failure, Loaded, Warnings } from '../components/states.js';
import { number } from '../format.js';
import { useChange, useDebounced } from '../hooks.js';
import { KIND_NAMES, KINDS } from '../kinds.js';
import { useStartRun } from '../runs/runs.js';
import { MappingPreview } from './MappingPreview.js';
import { Rejects } from './Rejects.js';

type Config = Schemas['SourceDetail']['config'];

const PREVIEW_BYTES = 256 << 10;
const KIND_CHOICES = [
  ['', 'From the columns'] as const,
  ...KIND_NAMES.map((kind) => [kind, KINDS[kind].many] as const),
];
const TRUST_CHOICES = [
  ['', 'The usual'],
  ['1', '1.0, official'],
  ['0.9', '0.9, high'],
  ['0.8', '0.8, medium'],
  ['0.6', '0.6, AI-extracted'],
] as const;
const MODES = [
  ['append', 'Add to its rows'],
  ['replace', 'Replace its rows'],
] as const;

export function ImportFile({ file, onClose }: { file: File; onClose: () => void }) {
  const [name, setName] = useState(file.name.split('.')[0]);
  const [changes, setChanges] = useState<Config>({});
  const [mode, setMode] = useState('append');
  const [sent, setSent] = useState(0);
  const change = (more: Config) => setChanges({ ...changes, ...more });
  const source = useDebounced(name.trim(), 300);
  const path = `/v1/admin/sources/${encodeURIComponent(source)}`;
  const presets = useQuery({ queryKey: ['presets'], queryFn: () => answer(api.GET('/v1/admin/presets')) });

  // A config replaces the stored one, so changes to a source that exists are laid over what it has.
  async function configText(): Promise<string | undefined> {
    if (JSON.stringify(changes) === '{}') return undefined;
    const { data } = await api.GET('/v1/admin/sources/{name}', { params: { path: { name: source } } });
    return JSON.stringify({ ...data?.config, ...changes, columns: { ...data?.config.columns, ...changes.columns } });
  }
  const preview = useQuery({
    queryKey: ['preview', source, changes],
    queryFn: async () => {
      // A workbook or zip keeps its table of contents at its end.
      const isPart = file.size > PREVIEW_BYTES && (await file.slice(0, 2).text()) !== 'PK';
      const query = { config: await configText(), partial: String(isPart) };
      return jsonOf<Schemas['ImportPreview']>(
        await upload(`${path}/preview`, query, isPart ? file.slice(0, PREVIEW_BYTES) : file),
      );
    },
    enabled: source !== '',
    placeholderData: keepPreviousData,
    refetchOnWindowFocus: false,
    gcTime: 0,
  });
  const importing = useChange(async () => {
    const query = { config: await configText(), filename: file.name, mode: preview.data?.exists ? mode : undefined };
    return jsonOf<Schemas['ImportSummary']>(await upload(`${path}/loads`, query, file, setSent));
  });

  if (importing.data) return <Imported summary={importing.data} onClose={onClose} />;
  const isReady = preview.isSuccess && !preview.isFetching && !preview.data.problem && source === name.trim();
  const presetChoices = [
    ['', 'None'] as const,
    ...(presets.data?.data ?? []).map((preset) => [preset.name, preset.name] as const),
  ];
  const keyChoices = [
    ['', preview.data?.mapping.key ?? 'A hash of the row'] as const,
    ...(preview.data?.header ?? []).map((column) => [column, column] as const),
  ];
  return (
    <Card title={`Check the mapping of ${file.name}`}>
      <fieldset className="fields" disabled={importing.isPending}>
        <Field label="Source name">
          <input value={name} onChange={(event) => setName(event.target.value)} required />
        </Field>
        <Choice
          label="Preset"
          value={changes.preset ?? ''}
          options={presetChoices}
          onChange={(preset) => change({ preset: (preset || undefined) as Config['preset'] })}
        />
        <Choice
          label="Rows are"
          value={changes.kind ?? ''}
          options={KIND_CHOICES}
          onChange={(kind) => change({ kind: (kind || undefined) as Config['kind'] })}
        />
        <Choice
          label="Key"
          value={changes.key ?? ''}
          options={keyChoices}
          onChange={(key) => change({ key: key || undefined })}
        />
        <Choice
          label="Trust"
          value={String(changes.trust ?? '')}
          options={TRUST_CHOICES}
          onChange={(trust) => change({ trust: trust ? Number(trust) : undefined })}
        />
        {preview.data?.exists && <Choice label="This source exists" value={mode} options={MODES} onChange={setMode} />}
      </fieldset>
      <Loaded query={preview}>
        {(shown) => (
          <MappingPreview
            preview={shown}
            onColumns={(columns) => change({ columns: { ...changes.columns, ...columns } })}
          />
        )}
      </Loaded>
      <Failure error={importing.error} />
      {importing.isPending ? (
        <UploadProgress sent={sent} working="Loading the rows…" />
      ) : (
        <div className="row">
          <button className="primary" disabled={!isReady} onClick={() => importing.mutate()}>
            Import
          </button>
          <button onClick={onClose}>Cancel</button>
        </div>
      )}
    </Card>
  );
}

function Imported({ summary, onClose }: { summary: Schemas['ImportSummary']; onClose: () => void }) {
  const starting = useStartRun();
  const { source, status, rows, added, updated, unchanged, retired, rejected } = summary;
  const counts = {
    Read: rows,
    Added: added,
    Updated: updated,
    Unchanged: unchanged,
    Retired: retired,
    Rejected: rejected,
  };
  return (
    <Card title={status === 'loaded' ? `Imported ${source}` : `${source} already has this file`}>
      <Figures figures={Object.fromEntries(Object.entries(counts).map(([what, count]) => [what, number(count)]))} />
      <Warnings warnings={summary.warnings} />
      {rejected > 0 && <Rejects rejects={summary.first_rejects} />}
      <Failure error={starting.error} />
      <div className="row">
        <button className="primary" disabled={starting.isPending} onClick={() => starting.mutate({})}>
          Start a run
        </button>
        <button onClick={onClose}>Close</button>
      </div>
    </Card>
  );
}
