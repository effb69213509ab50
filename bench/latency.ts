/** Milliseconds. */
export interface Latency {
  p50: number;
  p95: number;
}

/** Times the calls one after another. The first half only warms up. */
export async function latencyOf<T>(inputs: readonly T[], call: (input: T) => Promise<unknown>): Promise<Latency> {
  const times: number[] = [];
  for (const input of inputs) {
    const start = performance.now();
    await call(input);
    times.push(performance.now() - start);
  }
  const warm = times.slice(times.length / 2).sort((a, b) => a - b);
  const at = (share: number) => Number(warm[Math.floor(share * (warm.length - 1))].toFixed(2));
  return { p50: at(0.5), p95: at(0.95) };
}
