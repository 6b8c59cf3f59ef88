// The hint for the tool in hand, and what lies under the pointer.
import { useSignal, useSignalEffect } from '@preact/signals';
import { requestJson } from '../api/client';
import { ignore } from '../api/timing';
import type { Spot } from '../api/types';
import type { Editor, EditorProps } from '../editor';
import { capitalised, nameOf, phrase, text } from '../text';
import { onePointTools } from '../tools/toolbox';
import { amount, distance, height, number, temperature, unitFor } from '../units';

const restMs = 90; // the engine is asked only about where the pointer comes to rest

function hintOf({ toolbox, select, isIn3d }: Editor): string {
  const name = toolbox.name.value;
  const hints: Record<string, string | undefined> = text.hints;
  if (isIn3d.value) return text.hints.relief;
  if (name === 'select' && select.chosen.value) return text.hints.selected;
  if (toolbox.tool.value?.brush) return text.hints.brush;
  return hints[name] ?? (onePointTools.includes(name) ? text.hints.spot : text.hints.line);
}

function partsOf(spot: Spot, pixelM: number): string[] {
  const { north, south, east, west } = text.compass;
  const decimals = pixelM < 20 ? 4 : 2;
  const angle = (degrees: number, above: string, below: string) =>
    `${number(Math.abs(degrees), decimals)}°${degrees < 0 ? below : above}`;
  const isUnderWater = spot.water === 'sea' || spot.water === 'lake';
  const depthM = (spot.water_level_m ?? 0) - spot.elevation_m;
  const flow = amount(spot.discharge_m3s ?? 0, unitFor('m³/s'));
  return [
    spot.width_m === undefined
      ? ''
      : `${spot.river ?? text.map.river}, ${text.map.wide(distance(spot.width_m))}, ${flow}`,
    spot.biome_id === 0 ? nameOf(spot.water) : capitalised(phrase(spot.biome)),
    isUnderWater ? text.map.deep(height(depthM)) : height(spot.elevation_m),
    [
      spot.koppen ?? [],
      temperature(spot.temperature_c),
      text.map.rain(amount(spot.precipitation_mm, unitFor('mm'))),
    ]
      .flat()
      .join(', '),
    `${angle(spot.latitude, north, south)} ${angle(spot.longitude, east, west)}`,
  ];
}

function Readout({ editor: { map, world } }: EditorProps) {
  const spot = useSignal<Spot | null>(null);
  useSignalEffect(() => {
    const at = map.pointer.value?.at;
    const [west, south, east, north] = world.state.value.window;
    if (!at || at[0] < west || at[0] > east || at[1] < south || at[1] > north) {
      spot.value = null;
      return;
    }
    const control = new AbortController();
    const timer = setTimeout(() => {
      const query = { at: at.join(), pixel: map.resolution.value };
      requestJson<Spot>(`${world.path}/spot`, { query, signal: control.signal }).then(
        (found) => (spot.value = found),
        ignore,
      );
    }, restMs);
    return () => {
      clearTimeout(timer);
      control.abort();
    };
  });
  return (
    <div class="readout" role="group" aria-label={text.map.readout}>
      {spot.value &&
        partsOf(spot.value, map.resolution.peek()).map(
          (part) => part && <span key={part}>{part}</span>,
        )}
    </div>
  );
}

export function StatusBar({ editor }: EditorProps) {
  return (
    <footer class="status-bar">
      <span class="hint">{hintOf(editor)}</span>
      <Readout editor={editor} />
    </footer>
  );
}
