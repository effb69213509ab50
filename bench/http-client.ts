import { Agent, request } from 'node:http';

export interface HttpClient {
  call<T>(method: string, path: string, body?: unknown): Promise<T>;
  close(): void;
}

/** A JSON client on kept-alive connections. `fetch` would add as much time as a search takes. */
export function httpClient(origin: string, key: string): HttpClient {
  const agent = new Agent({ keepAlive: true });
  const { hostname, port } = new URL(origin);
  return {
    call: <T>(method: string, path: string, body?: unknown) =>
      new Promise<T>((resolve, reject) => {
        const headers = {
          authorization: `Bearer ${key}`,
          ...(body !== undefined && { 'content-type': 'application/json' }),
        };
        const sent = request({ agent, hostname, port, method, path, headers }, (response) => {
          let text = '';
          response.setEncoding('utf8').on('error', reject);
          response.on('data', (piece: string) => (text += piece));
          response.on('end', () => {
            const { statusCode = 0 } = response;
            if (statusCode < 300) resolve(JSON.parse(text) as T);
            else reject(new Error(`${method} ${path} answered ${statusCode}: ${text}`));
          });
        });
        sent.on('error', reject).end(body === undefined ? undefined : JSON.stringify(body));
      }),
    close: () => agent.destroy(),
  };
}
