/** After the last of a run of small changes, they are saved as one. */
export const restMs = 450;

export const sleep = (ms: number) => new Promise<void>((wake) => setTimeout(wake, ms));

/**
 * Runs a job one at a time. Calls made while it runs merge into one further run, and each call
 * settles with a run that began after it.
 */
export function merged(job: () => Promise<void>): () => Promise<void> {
  let running = Promise.resolve();
  let waiting: Promise<void> | undefined;
  return () => {
    waiting ??= running.then(() => {
      waiting = undefined;
      return job();
    });
    running = waiting.catch(ignore);
    return waiting;
  };
}

/** For a failure that shows elsewhere, or that the next attempt mends. */
export function ignore(): undefined {
  return undefined;
}
