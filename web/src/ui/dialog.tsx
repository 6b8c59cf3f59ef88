import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { messageOf } from '../api/client';
import { capitalised, phrase, text } from '../text';

export interface Action {
  label: string;
  /** The dialog closes when this succeeds, and shows the error when it fails. */
  run: () => unknown;
}

interface Props {
  title: string;
  submit?: Action;
  /** Stands apart, on the left. */
  aside?: Action;
  dismiss?: string;
  wide?: boolean;
  onClose: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, submit, aside, dismiss, wide, onClose, children }: Props) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  const [error, setError] = useState('');
  const [isBusy, setBusy] = useState(false);
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => dialog.current?.close();
  const take = async (action: Action | undefined) => {
    setBusy(true);
    try {
      await action?.run();
      close();
    } catch (failure) {
      setError(capitalised(phrase(messageOf(failure).replace(/^edit 0: (biomes: )?/, ''))));
    }
    setBusy(false);
  };

  return (
    <dialog ref={dialog} class={wide ? 'wide' : ''} aria-labelledby={id} onClose={onClose}>
      <form
        class="stack"
        onSubmit={(event) => {
          event.preventDefault();
          void take(submit);
        }}
      >
        <h2 id={id}>{title}</h2>
        {children}
        {error && (
          <p class="error" role="alert">
            {error}
          </p>
        )}
        <footer>
          {aside && (
            <button type="button" class="aside" onClick={() => void take(aside)}>
              {aside.label}
            </button>
          )}
          <button type="button" onClick={close}>
            {dismiss ?? (submit ? text.common.cancel : text.common.close)}
          </button>
          {submit && (
            <button class="primary" disabled={isBusy}>
              {isBusy ? text.common.working : submit.label}
            </button>
          )}
        </footer>
      </form>
    </dialog>
  );
}
