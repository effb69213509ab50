import type { UseInfiniteQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';

export const Loading = () => (
  <p className="state loading" role="status">
    Loading…
  </p>
);

export const Empty = ({ children }: { children: ReactNode }) => <p className="state">{children}</p>;

export function Failure({ error, retry }: { error: Error | null; retry?: () => void }) {
  if (!error) return null;
  return (
    <p className="notice bad" role="alert">
      {error.message} {retry && <button onClick={retry}>Try again</button>}
    </p>
  );
}

export const Warnings = ({ warnings }: { warnings: readonly string[] }) =>
  warnings.map((warning) => (
    <p className="notice warn" key={warning}>
      {warning}
    </p>
  ));

interface Query<T> {
  data: T | undefined;
  error: Error | null;
  refetch: () => unknown;
}

export function Loaded<T>({ query, children }: { query: Query<T>; children: (data: T) => ReactNode }) {
  if (query.error) return <Failure error={query.error} retry={() => void query.refetch()} />;
  return query.data === undefined ? <Loading /> : children(query.data);
}

interface PagedProps<T> {
  query: UseInfiniteQueryResult<T[]>;
  empty: ReactNode;
  children: (rows: T[]) => ReactNode;
}

export function Paged<T>({ query, empty, children }: PagedProps<T>) {
  return (
    <>
      <Loaded query={query}>{(rows) => (rows.length === 0 ? <Empty>{empty}</Empty> : children(rows))}</Loaded>
      {query.hasNextPage && (
        <button className="more" disabled={query.isFetchingNextPage} onClick={() => void query.fetchNextPage()}>
          Show more
        </button>
      )}
    </>
  );
}
