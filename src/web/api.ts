import { createClient, type Schemas } from '../../openapi/client.js';

export type { Schemas };

const KEY = 'namesake.key';

export const storedKey = (): string | null => localStorage.getItem(KEY);
export const storeKey = (key: string | null): void =>
  key ? localStorage.setItem(KEY, key) : localStorage.removeItem(KEY);

export function authorization(): Record<string, string> {
  const key = storedKey();
  return key ? { authorization: `Bearer ${key}` } : {};
}

/** Takes the key out of a sign-in link, so that it stays out of the history and of any link that is shared. */
export function takeKeyFromLink(): boolean {
  const key = new URLSearchParams(location.hash.slice(1)).get('key');
  if (!key) return false;
  storeKey(key);
  history.replaceState(null, '', location.pathname + location.search);
  return true;
}

export const api = createClient({ baseUrl: location.origin });
api.use({
  onRequest({ request }) {
    for (const [name, value] of Object.entries(authorization())) request.headers.set(name, value);
  },
});

export class ApiError extends Error {
  constructor(
    readonly status: number,
    problem: unknown,
  ) {
    super((problem as Partial<Schemas['Problem']> | undefined)?.detail ?? `The server answered ${status}.`);
  }
}

/** The body of a good answer. A problem document is thrown. */
export async function answer<T>(call: Promise<{ data?: T; error?: unknown; response: Response }>): Promise<T> {
  const { data, error, response } = await call.catch((thrown: Error) => {
    throw thrown instanceof TypeError ? new Error('The server cannot be reached.') : thrown;
  });
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}

/** Sends a file. Unlike `fetch`, this tells how much has gone. */
export function upload(
  path: string,
  query: Record<string, string | undefined>,
  file: Blob,
  onProgress?: (share: number) => void,
): Promise<Blob> {
  return new Promise((resolve, reject) => {
    const given = Object.entries(query).filter((entry): entry is [string, string] => Boolean(entry[1]));
    const request = new XMLHttpRequest();
    request.open('POST', `${path}?${new URLSearchParams(given)}`);
    const headers = { ...authorization(), 'content-type': 'application/octet-stream' };
    for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
    request.responseType = 'blob';
    request.upload.onprogress = ({ loaded, total }) => onProgress?.(loaded / total);
    request.onerror = () => reject(new Error('The upload was cut short.'));
    request.onload = async () => {
      const body = request.response as Blob;
      if (request.status < 300) resolve(body);
      else reject(new ApiError(request.status, await jsonOf(body).catch(() => undefined)));
    };
    request.send(file);
  });
}

export const jsonOf = <T>(body: Blob): Promise<T> => new Response(body).json() as Promise<T>;
