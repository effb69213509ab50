import type { ReactNode } from 'react';

export function PageHead({ title, detail, children }: { title: string; detail?: ReactNode; children?: ReactNode }) {
  return (
    <div className="page-head">
      <title>{`${title} · Namesake`}</title>
      <div>
        <h1>{title}</h1>
        {detail && <div className="row quiet">{detail}</div>}
      </div>
      <div className="row">{children}</div>
    </div>
  );
}

export function Card({ title, actions, children }: { title: string; actions?: ReactNode; children: ReactNode }) {
  return (
    <section className="card" aria-label={title}>
      <div className="card-head">
        <h2>{title}</h2>
        {actions && <div className="row">{actions}</div>}
      </div>
      {children}
    </section>
  );
}

export function Figures({ figures }: { figures: Record<string, ReactNode> }) {
  return (
    <dl className="figures">
      {Object.entries(figures).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

/** Wide content scrolls by itself, and by keyboard too. */
export const Scrolling = ({ name, children }: { name: string; children: ReactNode }) => (
  <div className="scrolling" role="group" aria-label={name} tabIndex={0}>
    {children}
  </div>
);
