// A number, as a slider and a box, in the user's units.
import { RotateCcw } from 'lucide-preact';
import { useEffect, useId, useRef, useState } from 'preact/hooks';
import { restMs } from '../api/timing';
import { text } from '../text';
import type { Unit } from '../units';
import { IconButton } from './controls';

const stops = 200;
const tidy = (value: number, digits: number) => Number(value.toPrecision(digits));

/** Only decimals are rounded away, so a count stays exact. */
function readable(value: number): number {
  const size = Math.abs(value);
  return size < 1e5 ? tidy(value, size < 1000 ? 3 : 5) : Math.round(value);
}

interface NumberProps {
  label: string;
  /** Undefined shows as empty. */
  value: number | undefined;
  placeholder?: string;
  unit: Unit;
  onChange: (value: number | undefined) => void;
}

export function NumberBox({ label, value, placeholder, unit, onChange }: NumberProps) {
  const [typed, setTyped] = useState<string | null>(null);
  const shown = value === undefined ? '' : String(readable(value / unit.size));
  return (
    <span class="number">
      <input
        type="number"
        step="any"
        aria-label={label}
        placeholder={placeholder}
        value={typed ?? shown}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onChange={({ currentTarget: { valueAsNumber } }) => {
          setTyped(null);
          onChange(Number.isNaN(valueAsNumber) ? undefined : tidy(valueAsNumber * unit.size, 12));
        }}
      />
      <span>{unit.label}</span>
    </span>
  );
}

interface SliderProps extends NumberProps {
  min: number;
  max: number;
  /** What a reset gives. */
  usual?: number;
  whole?: boolean;
  /** Above 1, small values get more of the slider. */
  curve?: number;
  help?: string;
  showsHelp?: boolean;
  /**
   * While the slider is being dragged. Without it a change is taken to be costly, and is told only
   * once the slider rests, so that a run of keys or a double-click makes one.
   */
  onInput?: (value: number) => void;
}

export function Slider(props: SliderProps) {
  const { label, min, max, usual, unit, whole, curve = 1, help, showsHelp, onChange } = props;
  const id = useId();
  const [dragged, setDragged] = useState<number | null>(null);
  const resting = useRef<{ timer: number; tell: () => void } | null>(null);
  useEffect(() => () => resting.current?.tell(), []);
  const value = dragged ?? props.value;
  const bend = (number: number, power: number) => Math.sign(number) * Math.abs(number) ** power;
  const [least, most] = [bend(min, 1 / curve), bend(max, 1 / curve)];
  const count = whole ? max - min : stops;
  const fitted = (number: number) =>
    Math.min(max, Math.max(min, whole ? Math.round(number) : number));
  const valueAt = ({ currentTarget }: { currentTarget: HTMLInputElement }) => {
    const raw = bend(least + ((most - least) * currentTarget.valueAsNumber) / count, curve);
    return fitted(tidy(tidy(Number((raw / unit.size).toFixed(4)), 3) * unit.size, 12));
  };
  const stopOf = (number: number) =>
    Math.round(((bend(number, 1 / curve) - least) / (most - least)) * count);
  const stop = stopOf(value ?? fitted(0));
  const settle = (number: number | undefined) => {
    clearTimeout(resting.current?.timer);
    resting.current = null;
    setDragged(null);
    const next = number === undefined ? usual : fitted(number);
    if (props.onInput || next !== props.value) onChange(next);
  };
  const rest = (number: number) => {
    const tell = () => settle(number);
    clearTimeout(resting.current?.timer);
    resting.current = { timer: window.setTimeout(tell, restMs), tell };
  };

  return (
    <div
      class="field slider"
      title={[showsHelp ? '' : help, text.common.resetHint].join(' ').trim()}
    >
      <div class="row">
        <label for={id} onDblClick={() => settle(undefined)}>
          {label}
        </label>
        {value !== usual && (
          <IconButton
            icon={RotateCcw}
            label={text.common.reset(label)}
            onClick={() => settle(undefined)}
          />
        )}
        <NumberBox
          label={text.common.exactly(label)}
          value={value}
          placeholder={props.placeholder}
          unit={unit}
          onChange={settle}
        />
      </div>
      <input
        id={id}
        type="range"
        max={count}
        value={stop}
        class={value === undefined ? 'unset' : ''}
        style={{ '--filled': `${Math.min(100, (100 * stop) / count)}%` }}
        aria-valuetext={
          value === undefined ? props.placeholder : `${tidy(value / unit.size, 3)} ${unit.label}`
        }
        aria-description={help}
        onInput={(event) => {
          clearTimeout(resting.current?.timer);
          setDragged(valueAt(event));
          props.onInput?.(valueAt(event));
        }}
        onChange={(event) => (props.onInput ? settle : rest)(valueAt(event))}
        onFocusOut={() => resting.current?.tell()}
        onDblClick={() => settle(undefined)}
      />
      {showsHelp && <p class="help">{help}</p>}
    </div>
  );
}
