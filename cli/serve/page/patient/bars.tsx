import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { BarChart } from '../../shown-patient.ts';
import { Button } from '../parts/controls.tsx';

export const cssShare = (share: number): string => `${100 * share}%`;

/** A table with bars in it, so that a screen reader gets the same figures. */
export function Bars({ label, chart }: { label: string; chart: BarChart }): VNode {
  const [showsAll, setShowsAll] = useState(false);
  const { bars, few, mark, caption } = chart;
  return (
    <div>
      <table class="bars" aria-label={label} style={{ '--mark': cssShare(mark) }}>
        <tbody>
          {(showsAll || !few ? bars : few).map((bar, place) => (
            <tr key={place}>
              <th scope="row">
                {bar.label} <span class="quiet">{bar.value}</span>
              </th>
              <td class="track">
                <span
                  class={`bar ${bar.tone}`}
                  style={{ marginLeft: cssShare(bar.from), width: cssShare(bar.to - bar.from) }}
                />
              </td>
              <td class="figure">{bar.figure}</td>
            </tr>
          ))}
        </tbody>
      </table>
      {few && (
        <div class="actions">
          <Button isPlain onPress={() => setShowsAll(!showsAll)}>
            {showsAll ? 'Show fewer' : `Show all ${bars.length}`}
          </Button>
        </div>
      )}
      <p class="quiet">{caption}</p>
    </div>
  );
}
