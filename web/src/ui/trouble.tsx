// Messages: of a lost server, a failed save, a refused edit.
import { TriangleAlert, X } from 'lucide-preact';
import { link, takeToken } from '../api/client';
import { notice } from '../state/notices';
import type { World } from '../state/world';
import { text } from '../text';
import { IconButton } from './controls';

export function LinkTrouble() {
  if (link.value === 'up') return null;
  return (
    <div class="banner" role="alert">
      <TriangleAlert />
      <span>{text.trouble[link.value]}</span>
      {link.value === 'refused' && (
        <input
          type="text"
          aria-label={text.trouble.address}
          placeholder={text.trouble.address}
          onInput={(event) => takeToken(event.currentTarget.value)}
        />
      )}
    </div>
  );
}

export function WorldTrouble({ world }: { world: World }) {
  const failure = world.outbox.failure.value;
  if (link.value !== 'up') return <LinkTrouble />;
  if (!failure && !world.fault.value) return null;
  return (
    <div class="banner" role="alert">
      <TriangleAlert />
      <span>{failure ? text.bar.retrying(failure) : world.fault.value}</span>
      {failure && <button onClick={() => world.outbox.retryNow()}>{text.bar.retry}</button>}
    </div>
  );
}

export function Notice() {
  const shown = notice.value;
  return (
    <div class="notices" aria-live="polite">
      {shown && (
        <div class={shown.isError ? 'notice error' : 'notice'}>
          <span>{shown.message}</span>
          {shown.isError && (
            <IconButton icon={X} label={text.common.close} onClick={() => (notice.value = null)} />
          )}
        </div>
      )}
    </div>
  );
}
