const UNSTORABLE = /[\0\p{Surrogate}]/u;

/** Whether parsed JSON holds a NUL or half a surrogate pair anywhere, which PostgreSQL cannot store. */
export function holdsUnstorableText(root: unknown): boolean {
  const pending = [root];
  while (pending.length > 0) {
    const value = pending.pop();
    if (typeof value === 'string' && UNSTORABLE.test(value)) return true;
    if (typeof value !== 'object' || value === null) continue;
    if (Array.isArray(value)) for (const item of value) pending.push(item);
    // An upload's stream or buffer is its reader's to check.
    else if (!('pipe' in value && typeof value.pipe === 'function') && !Buffer.isBuffer(value)) {
      for (const entry of Object.entries(value)) pending.push(...entry);
    }
  }
  return false;
}
