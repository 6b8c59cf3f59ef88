// The engine's metric values as the user wants to read them.
import { imperial } from './state/preferences';
import { text } from './text';

/** One of `label` is `size` of the engine's unit. */
export interface Unit {
  label: string;
  size: number;
}

const footM = 0.3048;
const mileM = 1609.344;

const imperialUnits: Record<string, Unit | undefined> = {
  m: { label: text.units.feet, size: footM },
  km: { label: text.units.miles, size: mileM / 1000 },
  mm: { label: text.units.inches, size: 25.4 },
  '°C': { label: '°F', size: 5 / 9 }, // for differences; see `temperature`
  'm³/s': { label: text.units.cubicFeet, size: footM ** 3 },
};

const plainUnits: Record<string, Unit | undefined> = {
  share: { label: '%', size: 0.01 },
  'm/m': { label: '%', size: 0.01 },
  factor: { label: '×', size: 1 },
  degrees: { label: '°', size: 1 },
  count: { label: '', size: 1 },
  power: { label: '', size: 1 },
};

export function unitFor(unit: string): Unit {
  return (
    (imperial.value ? imperialUnits[unit] : null) ?? plainUnits[unit] ?? { label: unit, size: 1 }
  );
}

/** Metres or kilometres, feet or miles, whichever suits so long a distance. */
export function distanceUnit(metres: number): Unit {
  const large = unitFor('km');
  return metres < 1000 * large.size ? unitFor('m') : { ...large, size: 1000 * large.size };
}

export function number(value: number, decimals = 0): string {
  const rounded = Number(value.toFixed(decimals)) + 0; // the sum turns -0 into 0
  return rounded.toLocaleString(text.locale, { maximumFractionDigits: decimals }).replace('-', '−');
}

/** With at least three digits. */
export function amount(value: number, unit: Unit): string {
  const shown = value / unit.size;
  const decimals = Math.abs(shown) >= 100 ? 0 : Math.abs(shown) >= 10 ? 1 : 2;
  return `${number(shown, decimals)} ${unit.label}`;
}

export const distance = (metres: number) => amount(metres, distanceUnit(metres));
export const height = (metres: number) => amount(metres, unitFor('m'));

export const toDegrees = (celsius: number) => (imperial.value ? 1.8 * celsius + 32 : celsius);
export const fromDegrees = (degrees: number) => (imperial.value ? (degrees - 32) / 1.8 : degrees);
export const temperature = (celsius: number) =>
  `${number(toDegrees(celsius), 1)} ${unitFor('°C').label}`;
