import { useEffect, useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { TrustBadge } from '../components/badges.js';
import { Empty, Paged } from '../components/states.js';
import { counted, joined } from '../format.js';
import { useDebounced, usePages } from '../hooks.js';
import { KINDS } from '../kinds.js';
import { findHits, type Filters, type Hit } from './hits.js';

interface FinderProps {
  label: string;
  filters: Filters;
  onText: (text: string) => void;
  onChoose: (hit: Hit) => void;
  /** An id to leave out of the results. */
  without?: string;
  autoFocus?: boolean;
  /** Shown between the box and its results. */
  children?: ReactNode;
}

const TYPING_PAUSE_MS = 60;

/** A search box with results as you type. The arrow keys move among them, and Enter chooses. */
export function Finder({ label, filters, onText, onChoose, without, autoFocus, children }: FinderProps) {
  const id = useId();
  const asked = useDebounced(JSON.stringify(filters), TYPING_PAUSE_MS);
  const settled = JSON.parse(asked) as Filters;
  const isAsking = Boolean(filters.q?.trim() && settled.q?.trim());
  const results = usePages(['search', asked], (cursor, signal) => findHits(settled, cursor, signal), {
    enabled: isAsking,
    keepPrevious: true,
  });
  const hits = (isAsking && !results.error && results.data?.filter((hit) => hit.id !== without)) || [];
  const isCurrent = asked === JSON.stringify(filters) && !results.isPlaceholderData && results.isSuccess;
  const [position, setPosition] = useState({ asked, at: 0 });
  const [isChoosing, setChoosing] = useState(false);
  const active = position.asked === asked ? position.at : 0;

  // Enter may come before the results of the last letter do.
  useEffect(() => {
    if (!isChoosing || !isCurrent) return;
    setChoosing(false);
    if (hits[active]) onChoose(hits[active]);
  });

  function onKeyDown(event: KeyboardEvent) {
    setChoosing(event.key === 'Enter' && Boolean(filters.q));
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (!step || hits.length === 0) return;
    event.preventDefault();
    const at = (active + step + hits.length) % hits.length;
    setPosition({ asked, at });
    document.getElementById(`${id}-${at}`)?.scrollIntoView({ block: 'nearest' });
  }

  return (
    <div className="finder">
      <input
        type="search"
        role="combobox"
        aria-label={label}
        placeholder={label}
        aria-expanded={hits.length > 0}
        aria-controls={hits.length > 0 ? id : undefined}
        aria-activedescendant={hits.length > 0 ? `${id}-${active}` : undefined}
        autoComplete="off"
        spellCheck={false}
        maxLength={200}
        autoFocus={autoFocus}
        value={filters.q ?? ''}
        onChange={(event) => onText(event.target.value)}
        onKeyDown={onKeyDown}
      />
      {children}
      <span className="unseen" role="status">
        {isAsking && isCurrent && counted(hits.length, 'result')}
      </span>
      {isAsking && (
        <Paged query={results} empty={`Nothing matches “${settled.q}”.`}>
          {() =>
            hits.length === 0 ? (
              <Empty>Nothing else matches.</Empty>
            ) : (
              <ul id={id} className="hits" role="listbox" aria-label="Results" aria-busy={!isCurrent}>
                {hits.map((hit, at) => (
                  <li
                    key={hit.id}
                    id={`${id}-${at}`}
                    role="option"
                    aria-selected={at === active}
                    onClick={() => onChoose(hit)}
                  >
                    <span>
                      <strong>{hit.name}</strong>
                      <small className="quiet">
                        {joined([KINDS[hit.kind].one, hit.detail, hit.sources.join(', ')])}
                      </small>
                    </span>
                    <TrustBadge of={hit} />
                  </li>
                ))}
              </ul>
            )
          }
        </Paged>
      )}
    </div>
  );
}
