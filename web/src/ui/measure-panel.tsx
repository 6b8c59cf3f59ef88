import type { Sounding } from '../api/types';
import type { EditorProps } from '../editor';
import { text } from '../text';
import { lengthOf } from '../tools/geometry';
import { distance, height } from '../units';

const chart = { width: 320, height: 110 };

function Profile({ soundings, length }: { soundings: Sounding[]; length: number }) {
  const lowest = Math.min(...soundings.map((at) => at.ground_m));
  const highest = Math.max(...soundings.map((at) => at.surface_m));
  const x = (at?: Sounding) => (chart.width * (at?.along_m ?? 0)) / length;
  const y = (metres: number) =>
    chart.height * (0.9 - (0.8 * (metres - lowest)) / (highest - lowest || 1));
  const area = (key: 'ground_m' | 'surface_m') =>
    [
      `${x(soundings[0])},${chart.height}`,
      ...soundings.map((at) => `${x(at)},${y(at[key])}`),
      `${x(soundings.at(-1))},${chart.height}`,
    ].join(' ');
  return (
    <svg
      class="profile"
      viewBox={`0 0 ${chart.width} ${chart.height}`}
      role="img"
      aria-label={text.measure.profile}
    >
      <polygon class="water" points={area('surface_m')} />
      <polygon class="ground" points={area('ground_m')} />
      {[highest, lowest].map((metres, i) => (
        <g key={i}>
          <line x2={chart.width} y1={y(metres)} y2={y(metres)} />
          <text x={4} y={y(metres) + (i === 0 ? 12 : -4)}>
            {height(metres)}
          </text>
        </g>
      ))}
    </svg>
  );
}

export function MeasurePanel({ editor: { measure } }: EditorProps) {
  const length = lengthOf(measure.path.value);
  const soundings = measure.profile.value;
  if (length === 0) return <p class="help">{text.measure.empty}</p>;
  const rises = soundings.slice(1).map((at, i) => at.surface_m - (soundings[i]?.surface_m ?? 0));
  const total = (sign: number) => rises.reduce((sum, rise) => sum + Math.max(0, sign * rise), 0);
  return (
    <>
      <dl class="facts">
        <dt>{text.measure.length}</dt>
        <dd>{distance(length)}</dd>
        <dt>{text.measure.climb}</dt>
        <dd>{height(total(1))}</dd>
        <dt>{text.measure.descent}</dt>
        <dd>{height(total(-1))}</dd>
      </dl>
      {soundings.length > 1 && (
        <Profile soundings={soundings} length={Math.max(length, soundings.at(-1)?.along_m ?? 0)} />
      )}
    </>
  );
}
