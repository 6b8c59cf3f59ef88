// Changes on their way to the disk. They go in order, and each is tried until it is stored.
import { signal } from '@preact/signals';
import { ApiError, folderId, requestJson, type Options } from '../api/client';
import { ignore, sleep } from '../api/timing';
import type { Receipt } from '../api/types';
import { sentenceOf } from '../text';

/** Every letter is safe to send twice. */
interface Letter {
  route: string;
  options: Options;
}

export class Outbox {
  readonly waiting = signal(0);
  /** Why the oldest change is not stored yet, or null while all goes well. */
  readonly failure = signal<string | null>(null);
  private letters: Letter[] = [];
  private last: Promise<unknown> = Promise.resolve();
  private hurry: () => void = ignore;

  constructor(private readonly path: string) {
    addEventListener('beforeunload', (event) => {
      if (this.waiting.value > 0) event.preventDefault();
    });
    // One who reloads despite the warning still loses nothing.
    addEventListener('pagehide', () => {
      const kept = this.letters.filter((letter) => !(letter.options.body instanceof Blob));
      sessionStorage.setItem(this.key, JSON.stringify(kept));
    });
  }

  private get key(): string {
    return `${folderId.peek()}/${this.path}`;
  }

  /** Sends what an earlier load of this tab left unsent. */
  resume(): Promise<Receipt>[] {
    const left = JSON.parse(sessionStorage.getItem(this.key) ?? '[]') as Letter[];
    sessionStorage.removeItem(this.key);
    return left.map(({ route, options }) => this.send(route, options));
  }

  /** Rejects only if the server finds the change wrong. */
  send(route: string, options: Options): Promise<Receipt> {
    const letter = { route, options };
    this.waiting.value = this.letters.push(letter);
    const sent = this.last
      .then(() => this.deliver(letter))
      .finally(() => {
        this.letters.shift();
        this.waiting.value = this.letters.length;
        this.failure.value = null;
      });
    this.last = sent.catch(ignore);
    return sent;
  }

  /** Settles when all that was sent before has been answered. */
  async drained(): Promise<void> {
    await this.last;
  }

  retryNow(): void {
    this.hurry();
  }

  private async deliver({ route, options }: Letter): Promise<Receipt> {
    for (let pauseMs = 400; ; pauseMs = Math.min(2 * pauseMs, 3000)) {
      try {
        return await requestJson<Receipt>(`${this.path}/${route}`, options);
      } catch (error) {
        if (error instanceof ApiError && error.isFinal) throw error;
        this.failure.value = sentenceOf(error);
        await Promise.race([sleep(pauseMs), new Promise<void>((wake) => (this.hurry = wake))]);
      }
    }
  }
}
