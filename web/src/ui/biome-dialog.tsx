import { useState } from 'preact/hooks';
import type { Biome } from '../api/types';
import { nameOf, phrase, text } from '../text';
import { fromDegrees, toDegrees, unitFor } from '../units';
import { Check, Choice, TextField } from './controls';
import { Dialog } from './dialog';
import { NumberBox, Slider } from './slider';

type Rules = Biome['rules'];

/** No place meets this, so such a biome is left to the brush. */
const nowhere: Rules = { inland_km: { below: -1000 } };
const sides = ['above', 'below'] as const;
const unitsBySuffix: Record<string, string | undefined> = { c: '°C', mm: 'mm', m: 'm', km: 'km' };

export const blankBiome: Biome = {
  name: '',
  place: 'land',
  colour: '#9a7fb0',
  cover: 1,
  trees: 0,
  rules: nowhere,
};

function RuleTable({ rules, onChange }: { rules: Rules; onChange: (rules: Rules) => void }) {
  const limit = (factor: string, name: string, side: (typeof sides)[number]) => {
    const unit = unitsBySuffix[factor.replace(/.*_/, '')] ?? '';
    const isWarmth = unit === '°C';
    const value = rules[factor]?.[side];
    const set = (typed: number | undefined) => {
      const limits = {
        ...rules[factor],
        [side]: isWarmth && typed !== undefined ? fromDegrees(typed) : typed,
      };
      const entries = Object.entries({ ...rules, [factor]: limits });
      onChange(
        Object.fromEntries(
          entries.filter(([, { above, below }]) => (above ?? below) !== undefined),
        ),
      );
    };
    return (
      <td key={side}>
        <NumberBox
          label={text.biomes.limit(name, text.biomes[side])}
          value={isWarmth && value !== undefined ? toDegrees(value) : value}
          unit={isWarmth ? { ...unitFor(unit), size: 1 } : unitFor(unit)}
          onChange={set}
        />
      </td>
    );
  };
  return (
    <table class="rules">
      <thead>
        <tr>
          <th>{text.biomes.rules}</th>
          {sides.map((side) => (
            <th key={side}>{text.biomes[side]}</th>
          ))}
        </tr>
      </thead>
      <tbody>
        {Object.entries(text.biomes.factors).map(([factor, name]) => (
          <tr key={factor}>
            <td>{name}</td>
            {sides.map((side) => limit(factor, name, side))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface Props {
  first: Biome;
  builtIn: Biome | undefined;
  otherNames: string[];
  /** Undefined deletes it. */
  onSave: (biome: Biome | undefined, signal: AbortSignal) => Promise<unknown>;
  onClose: () => void;
}

export function BiomeDialog({ first, builtIn, otherNames, onSave, onClose }: Props) {
  const [biome, setBiome] = useState(first);
  const set = (fields: Partial<Biome>) => setBiome((now) => ({ ...now, ...fields }));
  const isPaintedOnly = JSON.stringify(biome.rules) === JSON.stringify(nowhere);
  const fillsTheRest = builtIn && Object.keys(builtIn.rules).length === 0;
  const save = (signal: AbortSignal) => {
    if (otherNames.includes(biome.name.trim().toLowerCase())) throw new Error(text.biomes.taken);
    return onSave({ ...biome, name: biome.name.trim() }, signal);
  };
  const share = { unit: unitFor('share'), min: 0, max: 1 };
  return (
    <Dialog
      title={first.name ? text.biomes.edit(phrase(first.name)) : text.biomes.add}
      submit={{ label: text.common.save, run: save }}
      aside={
        first.name
          ? {
              label: builtIn ? text.biomes.restore : text.biomes.remove,
              run: (signal) => onSave(builtIn, signal),
            }
          : undefined
      }
      onClose={onClose}
    >
      <TextField
        label={text.common.name}
        value={biome.name}
        required
        live
        disabled={!!builtIn}
        onChange={(name) => set({ name })}
      >
        <input
          type="color"
          aria-label={text.biomes.colour}
          title={text.biomes.colour}
          value={biome.colour}
          onInput={(event) => set({ colour: event.currentTarget.value })}
        />
      </TextField>
      {!builtIn && (
        <Choice
          label={text.biomes.place}
          value={biome.place}
          options={['land', 'seabed', 'surface'].map((key) => [key, nameOf(key)] as const)}
          onChange={(place) => set({ place })}
        />
      )}
      <div class="columns">
        {!fillsTheRest && (
          <Slider
            {...share}
            label={text.biomes.cover}
            help={text.biomes.coverHelp}
            value={biome.cover}
            usual={builtIn?.cover ?? 1}
            onChange={(cover = 1) => set({ cover })}
          />
        )}
        <Slider
          {...share}
          label={text.biomes.trees}
          help={text.biomes.treesHelp}
          value={biome.trees}
          usual={builtIn?.trees ?? 0}
          onChange={(trees = 0) => set({ trees })}
        />
      </div>
      {!fillsTheRest && (
        <Check
          label={text.biomes.paintedOnly}
          checked={isPaintedOnly}
          onChange={(is) => set({ rules: is ? nowhere : {} })}
        />
      )}
      {!fillsTheRest && !isPaintedOnly && (
        <>
          <RuleTable rules={biome.rules} onChange={(rules) => set({ rules })} />
          <p class="help">{text.biomes.rulesHelp}</p>
        </>
      )}
    </Dialog>
  );
}
