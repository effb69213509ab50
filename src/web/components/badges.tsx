import { Link } from 'react-router';
import type { Schemas } from '../api.js';

export interface Trusted {
  trust_tier: Schemas['PersonHit']['trust_tier'];
  verified_at?: string | null;
}

const TIERS: Record<Trusted['trust_tier'], [text: string, tone: string]> = {
  authoritative: ['Authoritative', 'good'],
  high: ['High trust', 'info'],
  medium: ['Medium trust', 'plain'],
  ai_extracted: ['AI-extracted', 'warn'],
  unreliable: ['Unreliable', 'bad'],
};

export const isDoubtful = ({ trust_tier, verified_at }: Trusted): boolean =>
  !verified_at && (trust_tier === 'ai_extracted' || trust_tier === 'unreliable');

export const Badge = ({ tone, children }: { tone: string; children: string }) => (
  <span className={`badge ${tone}`}>{children}</span>
);

export function TrustBadge({ of }: { of: Trusted }) {
  const [text, tone] = TIERS[of.trust_tier];
  return (
    <span className="badges">
      <Badge tone={tone}>{isDoubtful(of) ? `${text}, unverified` : text}</Badge>
      {of.verified_at && <Badge tone="good">Verified</Badge>}
    </span>
  );
}

export const EntityLink = ({ id, children }: { id: string; children?: string }) => (
  <Link to={`/entity/${id}`}>{children || <code>{id}</code>}</Link>
);
