import { LocateFixed } from 'lucide-preact';
import { useEffect } from 'preact/hooks';
import type { EditorProps } from '../editor';
import { stepName, text } from '../text';
import { IconButton } from './controls';

export function HistoryPanel({ editor }: EditorProps) {
  const { history, world } = editor;
  const { steps, step: current } = world.state.value;
  const hide = () => void history.highlight(null);
  useEffect(() => hide, []);
  const zoomTo = async (step: number) => {
    const bounds = await history.highlight(step);
    if (bounds) editor.showAround(bounds);
  };
  return (
    <>
      <p class="help">{text.history.hint}</p>
      <ol class="list" onPointerLeave={hide} onFocusOut={hide}>
        {steps.toReversed().map(({ step, summary, undone }) => (
          <li
            key={step}
            class={undone ? 'undone' : ''}
            onPointerEnter={() => void history.highlight(step)}
            onFocusIn={() => void history.highlight(step)}
          >
            <button aria-pressed={step === current} onClick={() => history.goTo(step)}>
              <span class="count">{step}</span>
              <span>{stepName(summary)}</span>
            </button>
            <IconButton
              icon={LocateFixed}
              label={text.tools.zoomTo(stepName(summary))}
              onClick={() => void zoomTo(step)}
            />
          </li>
        ))}
        <li onPointerEnter={hide}>
          <button aria-pressed={current === 0} onClick={() => history.goTo(0)}>
            <span class="count" />
            <span>{text.history.start}</span>
          </button>
        </li>
      </ol>
    </>
  );
}
