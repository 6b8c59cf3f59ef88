// Requests to the server, and the token that they need.
import { signal } from '@preact/signals';

// Kept by origin, so the tab that a restarted server opens hands its token to those left open.
const tokenKey = 'terrane.token';

/** How the last request fared. `refused` means that the token is not this run's. */
export const link = signal<'up' | 'down' | 'refused'>('up');

/** That of the run that this page began with. A later one on the same port may keep other worlds. */
export const folderId = signal('');

export class ApiError extends Error {
  constructor(
    message: string,
    readonly status: number,
  ) {
    super(message);
  }

  /** The request itself is wrong, so sending it again would not help. */
  get isFinal(): boolean {
    return [400, 409, 413].includes(this.status);
  }
}

/** False if the address holds none. */
export function takeToken(address: string): boolean {
  const token = /[?&]token=(\w+)/.exec(address)?.[1];
  if (token) localStorage.setItem(tokenKey, token);
  return token !== undefined;
}

export interface Options {
  method?: 'POST' | 'PUT';
  query?: Record<string, string | number | string[] | undefined>;
  body?: string | Blob;
  signal?: AbortSignal;
}

export async function request(path: string, options: Options = {}): Promise<Response> {
  const query = new URLSearchParams();
  for (const [key, values] of Object.entries(options.query ?? {})) {
    for (const value of [values ?? []].flat()) query.append(key, String(value));
  }
  const headers = {
    Authorization: `Bearer ${localStorage.getItem(tokenKey) ?? ''}`,
    'X-Folder': folderId.peek(),
  };
  const response = await fetch(`/api/${path}?${query.toString()}`, { ...options, headers }).catch(
    (error: unknown) => {
      if (!options.signal?.aborted) link.value = 'down';
      throw error;
    },
  );
  link.value = response.status === 401 ? 'refused' : 'up';
  if (response.ok) return response;
  const { error } = (await response.json()) as { error: string };
  throw new ApiError(error, response.status);
}

export async function requestJson<Answer>(path: string, options?: Options): Promise<Answer> {
  return (await (await request(path, options)).json()) as Answer;
}

export const worldPath = (name: string) => `worlds/${encodeURIComponent(name)}`;
export const worldAddress = (name: string) => `/?world=${encodeURIComponent(name)}`;
