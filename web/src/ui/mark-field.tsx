// A control for one field of a tool or feature, from the engine's description of it.
import { Dices } from 'lucide-preact';
import type { Biome, Field, Value } from '../api/types';
import { capitalised, nameOf, phrase, text } from '../text';
import { distanceUnit, unitFor } from '../units';
import { Check, Choice, TextField } from './controls';
import { Slider } from './slider';

interface Props {
  field: Field;
  value: Value | undefined;
  usual: Value | undefined;
  biomes: Biome[];
  /** The largest that a size can be, in metres. */
  mostSize: number;
  /** Whether a change costs nothing, and so can be told at once. */
  live?: boolean;
  onChange: (value: Value | undefined) => void;
}

function helpOf(field: Field): string {
  const own: Record<string, string | undefined> = text.help;
  return own[field.default === null ? 'anchor' : field.name] ?? phrase(field.help);
}

export function MarkField({ field, value, usual, biomes, mostSize, live, onChange }: Props) {
  const shared = { label: nameOf(field.name), help: helpOf(field), onChange };
  if (field.type === 'flag') return <Check {...shared} checked={value === true} />;
  if (field.choices)
    return (
      <Choice
        {...shared}
        value={String(value)}
        options={field.choices.map((key) => [key, nameOf(key)] as const)}
      />
    );
  if (field.name === 'biome') {
    const options = biomes.map(({ name }) => [name, capitalised(phrase(name))] as const);
    return (
      <Choice
        {...shared}
        value={String(value)}
        options={options.sort((a, b) => a[1].localeCompare(b[1]))}
      />
    );
  }
  if (field.type === 'text')
    return (
      <TextField label={shared.label} value={String(value ?? '')} live={live} onChange={onChange} />
    );
  if (field.name === 'variation') {
    return (
      <button title={shared.help} onClick={() => onChange(Number(value) + 1)}>
        <Dices />
        {text.tools.another}
      </button>
    );
  }
  const number = typeof value === 'number' ? value : undefined;
  const isFeather = field.name === 'feather';
  const isSize = field.max === undefined && !isFeather;
  const max = isFeather ? 1 : (field.max ?? mostSize);
  return (
    <Slider
      {...shared}
      onInput={live ? onChange : undefined}
      value={number}
      usual={typeof usual === 'number' ? usual : undefined}
      placeholder={text.common.automatic}
      unit={
        isSize
          ? distanceUnit(number ?? Infinity)
          : unitFor(isFeather ? 'share' : (field.unit ?? ''))
      }
      min={field.min ?? 0}
      max={max}
      curve={max > 1e5 ? 5 : max > 1 ? 3 : 1}
    />
  );
}
