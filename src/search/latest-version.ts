/** SQL for the version that a statement sees. Two statements that see the same one have read the same published data. */
export const LATEST_VERSION = '(select coalesce(max(id), 0) from version)';
