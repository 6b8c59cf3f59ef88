// The controls for a world's settings, from the engine's table of them.
import type { Setting, SettingValues } from '../api/types';
import { nameOf, phrase, text } from '../text';
import { unitFor } from '../units';
import { Choice, Section } from './controls';
import { Slider } from './slider';

const sectionsByPrefix: Record<string, string | undefined> = {
  plates: 'land',
  mountains: 'land',
  latitude: 'climate',
  biomes: 'climate',
  lakes: 'water',
  rivers: 'water',
};

const prefixOf = ({ key }: Setting) => key.replace(/\..*/, '');
const sectionOf = (setting: Setting) => sectionsByPrefix[prefixOf(setting)] ?? prefixOf(setting);

/** Whether a mode reads a setting, as in src/world/terrain_version.cpp. */
function applies(setting: Setting, mode: string, isLandGiven: boolean): boolean {
  const prefix = prefixOf(setting);
  if (prefix in text.modes) return prefix === mode;
  if (setting.outdates !== 'shape') return true;
  if (prefix === 'plates') return mode === 'tectonic';
  if (mode === 'flat') return setting.key === 'coast.fracture';
  return mode !== 'heightmap' && !(prefix === 'land' && isLandGiven);
}

interface Props {
  /** Tells this form's sections from those of another. */
  id: string;
  settings: Setting[];
  values: SettingValues;
  mode: string;
  isLandGiven: boolean;
  onChange: (setting: Setting, value: number | string) => void;
}

function SettingField({ setting, values, onChange }: Props & { setting: Setting }) {
  const { key, choices, unit, min, max, default: usual } = setting;
  const value = values[key] ?? usual;
  const shared = {
    label: nameOf(key),
    help: phrase(setting.help),
    onChange: (next = usual) => onChange(setting, next),
  };
  if (choices) {
    const options = choices.map((word) => [word, nameOf(word)] as const);
    return (
      <div>
        <Choice
          {...shared}
          value={String(value)}
          options={options}
          onReset={() => value !== usual && shared.onChange()}
        />
        <p class="help">{shared.help}</p>
      </div>
    );
  }
  return (
    <Slider
      {...shared}
      {...{ min, max }}
      value={Number(value)}
      usual={Number(usual)}
      unit={unitFor(unit)}
      whole={unit === 'count'}
      showsHelp
    />
  );
}

export function SettingsForm(props: Props) {
  const shown = props.settings.filter((setting) => applies(setting, props.mode, props.isLandGiven));
  return [...new Set(shown.map(sectionOf))].map((section, i) => (
    <Section
      key={section}
      id={`${props.id}.${section}`}
      title={text.settings.sections[section] ?? nameOf(section)}
      startsFolded={i > 0}
    >
      {shown
        .filter((setting) => sectionOf(setting) === section)
        .map((setting) => (
          <SettingField key={setting.key} {...props} setting={setting} />
        ))}
    </Section>
  ));
}
