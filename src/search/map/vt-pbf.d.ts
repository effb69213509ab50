declare module 'vt-pbf' {
  interface PointFeature {
    type: 1;
    geometry: number[][];
    tags: Record<string, unknown>;
  }
  const vtPbf: {
    fromGeojsonVt(
      layers: Record<string, { features: PointFeature[] }>,
      options: { version: number; extent: number },
    ): Uint8Array;
  };
  export default vtPbf;
}
