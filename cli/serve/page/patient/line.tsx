import type { VNode } from 'preact';
import type { LineChart } from '../../shown-patient.ts';
import { cssShare } from './bars.tsx';

/** Only the lines stretch with the chart. Its text is HTML, which keeps its size on any screen. */
export function Line({ chart }: { chart: LineChart }): VNode {
  const { points, patient, threshold, xTicks, yTicks, caption } = chart;
  const along = (height: 'y' | 'low' | 'high'): string[] => points.map((point) => `${point.x},${1 - point[height]}`);
  const across = (height: number, kind: string): VNode => (
    <line key={height} class={kind} x1={0} x2={1} y1={1 - height} y2={1 - height} />
  );
  return (
    <figure>
      <div class="plot" aria-hidden="true">
        <svg viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
          {yTicks.map(({ at }) => across(at, 'grid'))}
          <polygon class="band" points={[...along('low'), ...along('high').reverse()].join(' ')} />
          {across(threshold, 'threshold')}
          <polyline class="curve" points={along('y').join(' ')} />
        </svg>
        {patient && <span class="dot" style={{ left: cssShare(patient.x), bottom: cssShare(patient.y) }} />}
        {xTicks.map(({ at, text }) => (
          <span key={text} class="x-tick" style={{ left: cssShare(at) }}>
            {text}
          </span>
        ))}
        {yTicks.map(({ at, text }) => (
          <span key={text} class="y-tick" style={{ bottom: cssShare(at) }}>
            {text}
          </span>
        ))}
      </div>
      <figcaption class="quiet">{caption}</figcaption>
    </figure>
  );
}
