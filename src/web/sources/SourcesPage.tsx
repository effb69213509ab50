import { useMutation, useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { Link } from 'react-router';
import { answer, api, upload } from '../api.js';
import { DropZone, UploadProgress } from '../components/DropZone.js';
import { Card, PageHead } from '../components/layout.js';
import { Empty, Failure, Loaded } from '../components/states.js';
import { Table } from '../components/Table.js';
import { joined, moment } from '../format.js';
import { KINDS } from '../kinds.js';
import { ImportFile } from './ImportFile.js';

export function SourcesPage() {
  const [dropped, setDropped] = useState<{ file: File; count: number }>();
  const sources = useQuery({ queryKey: ['sources'], queryFn: () => answer(api.GET('/v1/admin/sources')) });
  return (
    <>
      <PageHead title="Sources" detail="Imported rows are kept whole, and are served after the next run." />
      <div className="columns">
        <Card title="Import a file">
          <DropZone
            label="Drop a file to import, or choose one"
            hint="CSV, TSV, pipes, JSON Lines or xlsx, gzipped or not. You check the mapping first."
            onFile={(file) => setDropped({ file, count: (dropped?.count ?? 0) + 1 })}
          />
        </Card>
        <MatchList />
      </div>
      {dropped && <ImportFile key={dropped.count} file={dropped.file} onClose={() => setDropped(undefined)} />}
      <Card title="Imported sources">
        <Loaded query={sources}>
          {({ data }) =>
            data.length === 0 ? (
              <Empty>None yet.</Empty>
            ) : (
              <Table
                name="Sources"
                rows={data}
                columns={{
                  Source: ({ name }) => <Link to={`/sources/${encodeURIComponent(name)}`}>{name}</Link>,
                  Kind: ({ kind, preset, match_target }) =>
                    joined([KINDS[kind].many, preset, match_target && 'match target']),
                  Trust: ({ trust }) => trust,
                  Records: ({ records }) => records,
                  Loads: ({ load_count }) => load_count,
                  'Last loaded': ({ loaded_at }) => moment(loaded_at),
                }}
              />
            )
          }
        </Loaded>
      </Card>
    </>
  );
}

function MatchList() {
  const [sent, setSent] = useState(0);
  const matching = useMutation({
    mutationFn: async (file: File) => {
      const csv = await upload('/v1/match', {}, file, setSent);
      return { url: URL.createObjectURL(csv), name: `${file.name.split('.')[0]}-with-ids.csv` };
    },
  });
  return (
    <Card title="Match a list">
      <DropZone
        label="Drop a list to match, or choose one"
        hint="It comes back with an id, a probability and a decision on each row. Nothing is stored."
        onFile={(file) => {
          if (matching.data) URL.revokeObjectURL(matching.data.url);
          matching.mutate(file);
        }}
      />
      {matching.isPending && <UploadProgress sent={sent} working="Matching…" />}
      <Failure error={matching.error} />
      {matching.data && (
        <p className="notice good" role="status">
          Matched.{' '}
          <a href={matching.data.url} download={matching.data.name}>
            Download {matching.data.name}
          </a>
        </p>
      )}
    </Card>
  );
}
