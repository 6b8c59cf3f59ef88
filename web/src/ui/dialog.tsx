import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { sentenceOf, text } from '../text';

export interface Action {
  label: string;
  /**
   * The dialog closes when this succeeds, and shows the error when it fails. The signal
   * tells that it was closed meanwhile.
   */
  run: (signal: AbortSignal) => unknown;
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
  const [closing] = useState(() => new AbortController());
  useLayoutEffect(() => {
    dialog.current?.showModal();
    return () => closing.abort();
  }, [closing]);

  // The browser tells of a closing only later, when a waiting action may have gone ahead.
  const close = () => {
    closing.abort();
    dialog.current?.close();
  };
  const take = async (action: Action | undefined) => {
    setBusy(true);
    try {
      await action?.run(closing.signal);
      close();
    } catch (failure) {
      setError(sentenceOf(failure));
    }
    setBusy(false);
  };

  return (
    <dialog
      ref={dialog}
      class={wide ? 'wide' : ''}
      aria-labelledby={id}
      // A file chooser that is dismissed sends the same event.
      onCancel={({ target }) => {
        if (target === dialog.current) closing.abort();
      }}
      onClose={onClose}
    >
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
