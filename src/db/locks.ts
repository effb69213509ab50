/** Keys of the advisory locks that coordinate processes. They share a prefix, to stay clear of other programs' keys. */
export const LOCKS = {
  clusterInUse: 0x4e53_0001,
  migration: 0x4e53_0002,
  runQueue: 0x4e53_0003,
  firstKey: 0x4e53_0004,
  publish: 0x4e53_0010,
} as const;
