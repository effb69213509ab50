/** Union-find over rows. A set's root is its lowest row. */
export class DisjointSets {
  private readonly parent: Uint32Array;

  constructor(size: number) {
    this.parent = new Uint32Array(size);
    for (let row = 0; row < size; row++) this.parent[row] = row;
  }

  find(row: number): number {
    const { parent } = this;
    while (parent[row] !== row) row = parent[row] = parent[parent[row]];
    return row;
  }

  /** Returns the root of the joined set. */
  join(a: number, b: number): number {
    const rootA = this.find(a);
    const rootB = this.find(b);
    return rootA < rootB ? (this.parent[rootB] = rootA) : (this.parent[rootA] = rootB);
  }

  /** Numbers the sets from 0, in the order of their first rows. */
  number(): { cluster: Uint32Array; clusterCount: number } {
    const cluster = new Uint32Array(this.parent.length);
    let clusterCount = 0;
    for (let row = 0; row < cluster.length; row++) {
      const root = this.find(row);
      cluster[row] = root === row ? clusterCount++ : cluster[root];
    }
    return { cluster, clusterCount };
  }
}
