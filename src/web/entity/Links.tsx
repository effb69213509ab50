import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { answer, api, type Schemas } from '../api.js';
import { Choice } from '../components/Field.js';
import { Card } from '../components/layout.js';
import { Empty, Loaded } from '../components/states.js';
import { Waterfall } from '../components/Waterfall.js';
import { joined, label, percent } from '../format.js';
import { kindOfId, routeOf } from '../kinds.js';
import { recordName, type Entity, type SourceRecord } from './entity.js';

type Pair = [number, number];

/** More records than this make a tangle rather than a picture. */
const MOST_DRAWN = 12;

export function Links({ entity: { id, sources } }: { entity: Entity }) {
  const [chosen, setPair] = useState<Pair>([0, 1]);
  const pair: Pair = chosen.every((at) => at < sources.length) ? chosen : [0, 1];
  const links = useQuery({
    queryKey: ['links', id],
    queryFn: ({ signal }) =>
      answer(api.GET(routeOf(kindOfId(id), '/{id}/links'), { params: { path: { id } }, signal })),
  });
  const options = sources.map((record, at) => [String(at), recordName(record)] as const);
  return (
    <div className="columns narrow-first">
      <Card title="Links between the records">
        <Loaded query={links}>
          {({ data }) => <LinkGraph records={sources.slice(0, MOST_DRAWN)} links={data} pair={pair} onPair={setPair} />}
        </Loaded>
        {sources.length > MOST_DRAWN && <p className="quiet">The first {MOST_DRAWN} records are drawn.</p>}
      </Card>
      <Card title="Why they were joined">
        <div className="fields">
          <Choice
            label="Record"
            value={String(pair[0])}
            options={options}
            onChange={(at) => setPair([Number(at), pair[1]])}
          />
          <Choice
            label="Compared with"
            value={String(pair[1])}
            options={options}
            onChange={(at) => setPair([pair[0], Number(at)])}
          />
        </div>
        {pair[0] === pair[1] ? (
          <Empty>Choose two different records.</Empty>
        ) : (
          <Why id={id} left={sources[pair[0]]} right={sources[pair[1]]} />
        )}
      </Card>
    </div>
  );
}

interface LinkGraphProps {
  records: SourceRecord[];
  links: Schemas['Link'][];
  pair: Pair;
  onPair: (pair: Pair) => void;
}

function LinkGraph({ records, links, pair, onPair }: LinkGraphProps) {
  const points = records.map((_, at) => {
    const angle = (2 * Math.PI * at) / records.length - Math.PI / 2;
    return { x: 115 * Math.cos(angle), y: 85 * Math.sin(angle) };
  });
  const placeOf = (source: string, key: string) =>
    records.findIndex((record) => record.source === source && record.source_pk === key);
  const edges = links
    .map((link) => ({
      ends: [placeOf(link.source, link.source_pk), placeOf(link.match_source, link.match_pk)] as Pair,
      score: link.score,
    }))
    .filter(({ ends }) => !ends.includes(-1));
  return (
    <svg
      className="graph"
      viewBox="-190 -118 380 240"
      role="img"
      aria-label={`${records.length} records with ${edges.length} scored links`}
    >
      {edges.map(({ ends: [a, b], score }, at) => {
        const line = { x1: points[a].x, y1: points[a].y, x2: points[b].x, y2: points[b].y };
        return (
          <g
            key={at}
            className={pair.includes(a) && pair.includes(b) ? 'edge chosen' : 'edge'}
            onClick={() => onPair([a, b])}
          >
            <title>{percent(score)}</title>
            <line {...line} strokeWidth={1 + 2 * score} strokeDasharray={score < 0.9 ? '5 4' : undefined} />
            <line {...line} className="reach" />
          </g>
        );
      })}
      {points.map(({ x, y }, at) => (
        <g key={at} className={pair.includes(at) ? 'node chosen' : 'node'}>
          <circle cx={x} cy={y} r={7} />
          <text x={1.12 * x} y={y + (y < -1 ? -14 : 22)} textAnchor="middle">
            {recordName(records[at])}
          </text>
        </g>
      ))}
    </svg>
  );
}

function Why({ id, left, right }: { id: string; left: SourceRecord; right: SourceRecord }) {
  const query = {
    ...{ left_source: left.source, left_source_pk: left.source_pk, left_part: left.part },
    ...{ right_source: right.source, right_source_pk: right.source_pk, right_part: right.part },
  };
  const explanation = useQuery({
    queryKey: ['explain', id, query],
    queryFn: ({ signal }) => answer(api.GET(routeOf(kindOfId(id), '/explain'), { params: { query }, signal })),
  });
  return (
    <Loaded query={explanation}>
      {(why) => (
        <>
          <p>
            {why.summary} <span className="quiet">{joined([label(why.match_type), percent(why.probability)])}</span>
          </p>
          <Waterfall evidence={why} />
        </>
      )}
    </Loaded>
  );
}
