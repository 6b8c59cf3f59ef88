import { signal } from '@preact/signals';
import { sentenceOf } from '../text';

/** One passing message. An error stays until it is closed or replaced. */
export const notice = signal<{ message: string; isError: boolean } | null>(null);

export function complain(error: unknown): void {
  notice.value = { message: sentenceOf(error), isError: true };
}

export function announce(message: string): void {
  const shown = (notice.value = { message, isError: false });
  setTimeout(() => {
    if (notice.value === shown) notice.value = null;
  }, 4000);
}
