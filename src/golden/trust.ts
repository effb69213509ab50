export const TRUST_TIERS = ['authoritative', 'high', 'medium', 'ai_extracted', 'unreliable'] as const;
export type TrustTier = (typeof TRUST_TIERS)[number];

/** The least confidence of each tier. */
export const TIER_FLOORS: Record<TrustTier, number> = {
  authoritative: 1,
  high: 0.9,
  medium: 0.7,
  ai_extracted: 0.5,
  unreliable: 0,
};

export function tierOf(confidence: number): TrustTier {
  // Trust is kept in hundredths, and a 32-bit 0.9 is a little less than 0.9.
  const rounded = Math.round(confidence * 100) / 100;
  return TRUST_TIERS.find((tier) => rounded >= TIER_FLOORS[tier]) ?? 'unreliable';
}
