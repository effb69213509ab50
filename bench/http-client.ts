import { Agent, request } from 'node:http';

export interface HttpClient {
  call<T>(method: string, path: string, body?: unknown): Promise<T>;
  close(): void;
}

function encode(body: unknown): [type?: string, payload?: string | Buffer] {
  if (body === undefined) return [];
  if (body instanceof Buffer) return ['application/octet-stream', body];
  if (body instanceof URLSearchParams) return ['application/x-www-form-urlencoded', `${body}`];
  return ['application/json', JSON.stringify(body)];
}

/**
 * A client on kept-alive connections; `fetch` would add as much time as a search takes. An answer that is not JSON is
 * read and dropped.
 */
export function httpClient(origin: string, key: string): HttpClient {
  const agent = new Agent({ keepAlive: true });
  const { hostname, port } = new URL(origin);
  return {
    call: <T>(method: string, path: string, body?: unknown) =>
      new Promise<T>((resolve, reject) => {
        const [type, payload] = encode(body);
        const headers = { authorization: `Bearer ${key}`, ...(type && { 'content-type': type }) };
        const sent = request({ agent, hostname, port, method, path, headers }, (response) => {
          let text = '';
          if (response.headers['content-type']?.includes('json'))
            response.setEncoding('utf8').on('data', (piece: string) => (text += piece));
          response.on('error', reject).resume();
          response.on('end', () => {
            const { statusCode = 0 } = response;
            if (statusCode < 300) resolve(JSON.parse(text || 'null') as T);
            else reject(new Error(`${method} ${path} answered ${statusCode}: ${text}`));
          });
        });
        sent.on('error', reject).end(payload);
      }),
    close: () => agent.destroy(),
  };
}
