import { useQuery } from '@tanstack/react-query';
import type { Map as MapLibre } from 'maplibre-gl';
import { useEffect, useRef, useState } from 'react';
import { answer, api } from '../api.js';
import { EntityLink, TrustBadge } from '../components/badges.js';
import { Empty, Failure, Loaded, Paged } from '../components/states.js';
import { useEntity } from '../entity/entity.js';
import { TieList, tiesOf } from '../entity/Ties.js';
import { counted } from '../format.js';
import { usePages } from '../hooks.js';
import { Finder } from '../search/Finder.js';
import { useSession } from '../session.js';
import { createMap, STREET_ZOOM, type Point } from './create-map.js';
import { mapStyle } from './style.js';

/** Pins this close together cannot be told apart at street zoom. */
const SPOT_METRES = 25;

export default function MapPage() {
  const { basemap_url } = useSession();
  const container = useRef<HTMLDivElement>(null);
  const map = useRef<MapLibre>(undefined);
  const [q, setText] = useState('');
  const [chosen, setChosen] = useState<string | Point | null>(new URLSearchParams(location.search).get('address'));
  const [failure, setFailure] = useState<Error | null>(null);
  const setting = useQuery({
    queryKey: ['map'],
    queryFn: () => Promise.all([mapStyle(basemap_url), answer(api.GET('/v1/addresses/extent'))]),
    refetchOnWindowFocus: false,
    gcTime: 0,
  });

  useEffect(() => {
    if (!setting.data || !container.current) return;
    const [style, { bbox }] = setting.data;
    try {
      map.current = createMap(container.current, { style, extent: bbox, onAddress: setChosen, onSpot: setChosen });
    } catch {
      setFailure(new Error('This browser cannot draw the map, which needs WebGL. Address search still works.'));
    }
    return () => map.current?.remove();
  }, [setting.data]);

  useEffect(() => {
    history.replaceState(
      history.state,
      '',
      `/map${typeof chosen === 'string' ? `?address=${chosen}` : ''}${location.hash}`,
    );
  }, [chosen]);

  return (
    <div className="map-page">
      <title>Map · Namesake</title>
      <h1 className="unseen">Map</h1>
      <section className="map-panel" aria-label="Addresses">
        <Finder
          label="Search addresses"
          filters={{ q, kind: 'address' }}
          onText={setText}
          onChoose={({ id, point }) => {
            setText('');
            setChosen(id);
            if (point) map.current?.flyTo({ center: point, zoom: STREET_ZOOM, maxDuration: 1500 });
          }}
        />
        <Failure error={failure} />
        {!q && typeof chosen === 'string' && <WhoIsThere id={chosen} />}
        {!q && Array.isArray(chosen) && <Spot point={chosen} onAddress={setChosen} />}
        {!q && !chosen && (
          <Loaded query={setting}>
            {([, { count }]) => (
              <Empty>
                {counted(count, 'address', 'addresses')} on the map. Click a cluster to open it, or a pin to see who is
                there. Amber pins stand at the centre of their ZIP code.
              </Empty>
            )}
          </Loaded>
        )}
      </section>
      <div className="map" ref={container} />
    </div>
  );
}

function WhoIsThere({ id }: { id: string }) {
  return (
    <Loaded query={useEntity(id)}>
      {(address) => (
        <>
          <h2>
            <EntityLink id={id}>{address.full_name}</EntityLink>
          </h2>
          <p className="row quiet">
            <TrustBadge of={address} /> {'approximate' in address && address.approximate && 'Position approximate'}
          </p>
          {tiesOf(address).length === 0 && <Empty>Nobody is listed here.</Empty>}
          {tiesOf(address).map(([title, ties]) => (
            <div key={title}>
              <h3>{title}</h3>
              <TieList ties={ties} />
            </div>
          ))}
        </>
      )}
    </Loaded>
  );
}

function Spot({ point, onAddress }: { point: Point; onAddress: (id: string) => void }) {
  const addresses = usePages(['spot', point], (cursor, signal) =>
    answer(
      api.GET('/v1/addresses/search', {
        params: { query: { near: point.join(), radius_m: SPOT_METRES, cursor } },
        signal,
      }),
    ),
  );
  return (
    <>
      <h2>Addresses on this spot</h2>
      <Paged query={addresses} empty="None are within a few steps. Zoom in further.">
        {(hits) => (
          <ul className="ties">
            {hits.map(({ id, full_address }) => (
              <li key={id}>
                <button className="link" onClick={() => onAddress(id)}>
                  {full_address}
                </button>
              </li>
            ))}
          </ul>
        )}
      </Paged>
    </>
  );
}
