import { signal } from '@preact/signals';
import { messageOf } from '../api/client';

/** One passing message. An error stays until it is closed or replaced. */
export const notice = signal<{ message: string; isError: boolean } | null>(null);

export function complain(error: unknown): void {
  // The editor sends one edit at a time, so its number says nothing.
  notice.value = { message: messageOf(error).replace(/^edit 0: /, ''), isError: true };
}

export function announce(message: string): void {
  const shown = (notice.value = { message, isError: false });
  setTimeout(() => {
    if (notice.value === shown) notice.value = null;
  }, 4000);
}
