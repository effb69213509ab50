const MB = 2 ** 20;

/** Each is well above what real files need. Past one, the file is refused; past `fieldLength` or `keyLength`, the row. */
export const LIMITS = {
  uploadBytes: 20_480 * MB,
  unpackedBytes: 102_400 * MB,
  /** Tables pack 5 to 30 times over. Once it has passed `workbookBytes`, a file may not unpack further than this. */
  unpackRatio: 200,
  /** Unpacked. A workbook is read in memory. */
  workbookBytes: 256 * MB,
  /** GIS exports hold whole outlines in one cell. */
  lineLength: 4 * MB,
  /** Of a column that is mapped to a field. */
  fieldLength: 10_000,
  keyLength: 500,
  columns: 2_000,
} as const;

export const inMegabytes = (bytes: number): string => `${(bytes / MB).toLocaleString('en-US')} MB`;
