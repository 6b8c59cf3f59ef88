// Pictures that the engine must make a whole world for. They take turns, the most urgent first.
import { useEffect, useState } from 'preact/hooks';
import { request, type Options } from '../api/client';
import { merged } from '../api/timing';
import { sentenceOf } from '../text';

interface Job {
  urgency: number;
  run: () => Promise<void>;
}

const jobs = new Set<Job>();

const work = merged(async () => {
  for (;;) {
    const [job] = [...jobs].sort((a, b) => b.urgency - a.urgency);
    if (!job) return;
    jobs.delete(job);
    await job.run();
  }
});

interface Props {
  route: string;
  body?: string;
  width: number;
  urgency: number;
  alt: string;
  /** Whether there is room to tell why it failed. */
  explains?: boolean;
}

/** The last picture stays until the next has come. */
export function Picture({ route, body, width, urgency, alt, explains }: Props) {
  const [shown, setShown] = useState({ wish: '', url: '', error: '' });
  const wish = route + (body ?? '');
  useEffect(() => {
    let isWanted = true;
    const query = { width: Math.round(width * Math.min(2, devicePixelRatio)), format: 'jpeg' };
    const options: Options = body ? { method: 'POST', body, query } : { query };
    const run = async () => {
      try {
        const picture = await (await request(route, options)).blob();
        if (isWanted) setShown({ wish, url: URL.createObjectURL(picture), error: '' });
      } catch (error) {
        if (isWanted) setShown({ wish, url: '', error: sentenceOf(error) });
      }
    };
    const job = { urgency, run };
    jobs.add(job);
    void work();
    return () => {
      isWanted = false;
      jobs.delete(job);
    };
  }, [wish]);
  useEffect(() => () => URL.revokeObjectURL(shown.url), [shown.url]);

  return (
    <span class="picture" aria-busy={shown.wish !== wish} title={shown.error || undefined}>
      {shown.url && <img src={shown.url} alt={alt} draggable={false} />}
      {shown.error && explains && (
        <span class="error" role="alert">
          {shown.error}
        </span>
      )}
    </span>
  );
}
