import { useQuery } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import { Link, useLocation, useNavigate } from 'react-router';
import { answer, api } from '../api.js';
import { Choice, Field } from '../components/Field.js';
import { Card, Figures } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { moment, number } from '../format.js';
import { useKeys } from '../hooks.js';
import { KIND_NAMES, KINDS } from '../kinds.js';
import { useIsAdmin } from '../session.js';
import { Finder } from './Finder.js';
import type { Filters } from './hits.js';

const KIND_CHOICES = [['', 'Everything'] as const, ...KIND_NAMES.map((kind) => [kind, KINDS[kind].many] as const)];
const TRUST_CHOICES = [
  ['', '0.5 and up'],
  ['0.7', '0.7, no AI'],
  ['0.9', '0.9, high'],
  ['1', 'Authoritative'],
  ['0', 'Any at all'],
] as const;
const TEXT_FILTERS = { state: 'State', city: 'City', zip: 'ZIP', source: 'Source' } as const;
const FILTER_NAMES = ['q', 'kind', 'min_trust', ...Object.keys(TEXT_FILTERS)];

export function SearchPage() {
  // A new entry in the history, such as a click on the logo, starts afresh from its address.
  return <Search key={useLocation().key} />;
}

function Search() {
  const navigate = useNavigate();
  const [filters, setFilters] = useState<Filters>(() =>
    Object.fromEntries([...new URLSearchParams(location.search)].filter(([name]) => FILTER_NAMES.includes(name))),
  );
  const change = (name: keyof Filters, value: string) => setFilters({ ...filters, [name]: value || undefined });
  useEffect(() => {
    const query = new URLSearchParams(Object.entries(filters).filter(([, value]) => value)).toString();
    history.replaceState(history.state, '', query ? `/?${query}` : '/');
  }, [filters]);
  useKeys({ '/': () => document.querySelector<HTMLElement>('[role=combobox]')?.focus() });

  return (
    <div className="search">
      <title>Search · Namesake</title>
      <h1 className="unseen">Search</h1>
      <Finder
        label="Search people, organizations, addresses, jurisdictions and bills"
        filters={filters}
        onText={(text) => change('q', text)}
        onChoose={({ id }) => void navigate(`/entity/${id}`)}
        autoFocus
      >
        <div className="fields filters">
          <Choice
            label="Kind"
            value={filters.kind ?? ''}
            options={KIND_CHOICES}
            onChange={(kind) => change('kind', kind)}
          />
          {(Object.keys(TEXT_FILTERS) as (keyof typeof TEXT_FILTERS)[]).map((name) => (
            <Field key={name} label={TEXT_FILTERS[name]}>
              <input
                defaultValue={filters[name]}
                onBlur={({ target }) => change(name, target.value.trim())}
                onKeyDown={({ key, currentTarget }) => key === 'Enter' && change(name, currentTarget.value.trim())}
              />
            </Field>
          ))}
          <Choice
            label="Trust"
            value={filters.min_trust ?? ''}
            options={TRUST_CHOICES}
            onChange={(trust) => change('min_trust', trust)}
          />
        </div>
      </Finder>
      {!filters.q?.trim() && <Served />}
    </div>
  );
}

function Served() {
  const isAdmin = useIsAdmin();
  const counts = useQuery({ queryKey: ['counts'], queryFn: () => answer(api.GET('/v1/counts')) });
  return (
    <Card title="What is served">
      <Loaded query={counts}>
        {({ kinds, published_at }) => {
          const served = kinds.filter(({ entities }) => entities > 0);
          if (served.length === 0) {
            return <Empty>Nothing yet. {isAdmin && <Link to="/sources">Import a file to begin.</Link>}</Empty>;
          }
          return (
            <>
              <Figures
                figures={Object.fromEntries(served.map(({ kind, entities }) => [KINDS[kind].many, number(entities)]))}
              />
              <p className="quiet">
                {published_at && `Last changed ${moment(published_at)}. `}
                Press <kbd>/</kbd> to search, <kbd>↑</kbd> <kbd>↓</kbd> to move and <kbd>Enter</kbd> to open.
              </p>
            </>
          );
        }}
      </Loaded>
    </Card>
  );
}
