import type { Schemas } from '../api.js';
import { Scrolling } from '../components/layout.js';
import { Empty } from '../components/states.js';
import { number } from '../format.js';

export type KindReport = NonNullable<Schemas['Run']['report']>['kinds'][number];

interface Bin {
  name: string;
  count: number;
}

function Histogram({
  title,
  note,
  bins,
  isLogarithmic,
}: {
  title: string;
  note: string;
  bins: Bin[];
  isLogarithmic?: boolean;
}) {
  const scale = isLogarithmic ? Math.log1p : (count: number) => count;
  const tallest = scale(Math.max(1, ...bins.map((bin) => bin.count)));
  return (
    <figure>
      <figcaption>
        <h3>{title}</h3> <small className="quiet">{note}</small>
      </figcaption>
      {bins.length === 0 ? (
        <Empty>None.</Empty>
      ) : (
        <ol className="histogram">
          {bins.map(({ name, count }) => (
            <li key={name} title={`${name}: ${number(count)}`}>
              <span className="count">
                {count.toLocaleString('en-US', { notation: 'compact', maximumSignificantDigits: 3 })}
              </span>
              <i style={{ height: `${(6.5 * scale(count)) / tallest}rem` }} />
              <span>{name}</span>
            </li>
          ))}
        </ol>
      )}
    </figure>
  );
}

/** Sums counts into bins, each from its floor up to the next one's. Empty bins at the ends are left out. */
function binned(
  counts: [value: number, count: number][],
  floors: number[],
  name: (floor: number, next?: number) => string,
): Bin[] {
  const bins = floors.map((floor, at) => ({ name: name(floor, floors[at + 1]), count: 0 }));
  for (const [value, count] of counts)
    bins[
      Math.max(
        0,
        floors.findLastIndex((floor) => floor <= value),
      )
    ].count += count;
  const filled = bins.map((bin) => bin.count > 0);
  return bins.slice(filled.indexOf(true), filled.lastIndexOf(true) + 1);
}

const WEIGHT_FLOORS = [-4, -2, 0, 2, 4, 6, 8, 10, 12, 14, 16];
const SIZE_FLOORS = [1, 2, 3, 4, 5, 6, 11, 21, 101];

export function MatchWeights({ report }: { report: KindReport }) {
  const counts = report.match_weights.map(({ weight, pairs }): [number, number] => [weight, pairs]);
  const bins = binned(counts, WEIGHT_FLOORS, (floor, next) => (next === undefined ? `${floor}+` : `${floor}`));
  return <Histogram title="Match weights" note="Pairs by bits; 0 is even odds" bins={bins} />;
}

export function ClusterSizes({ report }: { report: KindReport }) {
  const counts = report.cluster_sizes.map(({ size, entities }): [number, number] => [size, entities]);
  const name = (floor: number, next?: number) =>
    next === floor + 1 ? `${floor}` : next ? `${floor}–${next - 1}` : `${floor}+`;
  return (
    <Histogram
      title="Cluster sizes"
      note="Entities by records; log scale"
      bins={binned(counts, SIZE_FLOORS, name)}
      isLogarithmic
    />
  );
}

export function Overlap({ report: { overlap } }: { report: KindReport }) {
  const sources = [...new Set(overlap.map(({ left }) => left))];
  if (sources.length < 2) return null;
  const shared = (a: string, b: string) =>
    overlap.find(({ left, right }) => (left === a && right === b) || (left === b && right === a))?.entities ?? 0;
  return (
    <figure className="wide">
      <figcaption>
        <h3>Overlap between sources</h3>{' '}
        <small className="quiet">Entities in both; shaded by their share of the row’s source</small>
      </figcaption>
      <Scrolling name="Overlap between sources">
        <table>
          <thead>
            <tr>
              <th scope="col">Source</th>
              {sources.map((source) => (
                <th key={source} scope="col" className="numeric">
                  {source}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {sources.map((row) => (
              <tr key={row}>
                <th scope="row">{row}</th>
                {sources.map((column) => (
                  <td
                    key={column}
                    className="numeric"
                    style={{ background: `rgb(95 168 211 / ${(0.5 * shared(row, column)) / shared(row, row)})` }}
                  >
                    {number(shared(row, column))}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </Scrolling>
    </figure>
  );
}
