export const EXPORT_NAMES = ['graph', 'golden', 'links'] as const;
export type ExportName = (typeof EXPORT_NAMES)[number];
