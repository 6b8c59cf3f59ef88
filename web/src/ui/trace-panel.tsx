import { Ruler, Trash2 } from 'lucide-preact';
import { useEffect, useState } from 'preact/hooks';
import type { Point } from '../api/types';
import type { EditorProps } from '../editor';
import { complain } from '../state/notices';
import { text } from '../text';
import { gap } from '../tools/geometry';
import { distanceUnit, unitFor } from '../units';
import { Check, FileButton, IconButton } from './controls';
import { Dialog } from './dialog';
import { NumberBox, Slider } from './slider';

function Calibration({
  editor: { trace },
  marks: [first, second],
}: EditorProps & { marks: Point[] }) {
  const [metres, setMetres] = useState<number>();
  const now = first && second && gap(first, second);
  return (
    <form
      class="stack"
      onSubmit={(event) => {
        event.preventDefault();
        if (metres !== undefined && metres > 0) trace.calibrate(metres);
      }}
    >
      <p class="help">{text.trace.pick}</p>
      {now && (
        <div class="row">
          <span class="grow">{text.trace.distance}</span>
          <NumberBox
            label={text.trace.distance}
            value={metres ?? now}
            unit={distanceUnit(now)}
            onChange={setMetres}
          />
        </div>
      )}
      <div class="row">
        <button type="button" onClick={() => trace.cancel()}>
          {text.common.cancel}
        </button>
        <button class="primary grow" disabled={!now}>
          {text.trace.apply}
        </button>
      </div>
    </form>
  );
}

export function TracePanel({ editor }: EditorProps) {
  const { reference, trace, map, world } = editor;
  const place = reference.place.value;
  const [isAsking, setAsking] = useState(false);
  useEffect(() => setAsking(false), [place]);
  const chooser = (label: string) => (
    <FileButton
      label={label}
      accept="image/png,image/jpeg,image/webp"
      onFile={(file) => void reference.choose(file, map.window).catch(complain)}
    />
  );
  if (!place)
    return (
      <>
        <p class="help">{text.trace.empty}</p>
        {chooser(text.trace.choose)}
      </>
    );
  if (trace.marks.value) return <Calibration editor={editor} marks={trace.marks.value} />;

  const dial = (key: 'opacity' | 'width' | 'degrees') => ({
    value: place[key],
    onInput: (value: number) => reference.move({ ...place, [key]: value }),
    onChange: (value = place[key]) => {
      reference.move({ ...place, [key]: value });
      reference.save();
    },
  });
  const [west, , east] = world.state.value.window;
  return (
    <>
      <Check
        label={text.trace.shown}
        checked={reference.isShown.value}
        onChange={(is) => (reference.isShown.value = is)}
      />
      <Slider
        label={text.trace.opacity}
        unit={unitFor('share')}
        min={0}
        max={1}
        usual={0.6}
        {...dial('opacity')}
      />
      <Slider
        label={text.trace.width}
        unit={distanceUnit(place.width)}
        min={1}
        max={4 * world.sideM}
        usual={east - west}
        curve={5}
        {...dial('width')}
      />
      <Slider
        label={text.trace.rotation}
        unit={unitFor('degrees')}
        min={-180}
        max={180}
        usual={0}
        {...dial('degrees')}
      />
      <button onClick={() => (trace.marks.value = [])}>
        <Ruler />
        {text.trace.calibrate}
      </button>
      <div class="row">
        {chooser(text.trace.replace)}
        <IconButton icon={Trash2} label={text.common.remove} onClick={() => setAsking(true)} />
      </div>
      {isAsking && (
        <Dialog
          title={text.trace.removeTitle}
          submit={{ label: text.common.remove, run: () => reference.remove() }}
          onClose={() => setAsking(false)}
        >
          <p>{text.trace.removeWarning}</p>
        </Dialog>
      )}
    </>
  );
}
