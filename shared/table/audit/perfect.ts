import type { Notice } from '../../results/summary.ts';
import { quoted, typed } from '../../text/messages.ts';
import { leaveOut } from '../questions.ts';
import type { Suspect } from './sample.ts';

/** With fewer rows on a side, or in the average level, chance alone can separate the outcomes. */
const MIN_ROWS = 10;

/** Whether the values, where there are any, or their absence tell every row's outcome. */
export function predictsPerfectly({ field, values }: Suspect, outcome: Uint8Array): boolean {
  const [lows, highs, filled] = [Infinity, -Infinity, 0].map((start) => [start, start]);
  const outcomesOfLevel = new Uint8Array(field.kind === 'category' ? field.levels.length : 0);
  let events = 0;
  for (let row = 0; row < values.length; row++) {
    const [value, side] = [values[row], outcome[row]];
    events += side;
    if (Number.isNaN(value)) continue;
    filled[side]++;
    if (value < lows[side]) lows[side] = value;
    if (value > highs[side]) highs[side] = value;
    if (outcomesOfLevel.length > 0) outcomesOfLevel[value] |= 1 << side;
  }
  if (filled[0] === 0) return filled[1] === events;
  if (filled[1] === 0) return filled[0] === values.length - events;
  if (Math.min(...filled) < MIN_ROWS) return false;
  if (field.kind === 'number') return highs[0] < lows[1] || highs[1] < lows[0];
  return !outcomesOfLevel.includes(0b11) && filled[0] + filled[1] >= MIN_ROWS * outcomesOfLevel.length;
}

export function perfectProxyNotice(name: string): Notice {
  return {
    code: 'outcome-proxy',
    message: `${quoted([name])} tells every patient's outcome without error, so it is a copy of the outcome or was recorded after it. It was left out; --ignore ${typed(name)} silences this warning.`,
    columns: [name],
    answers: [leaveOut(name)],
  };
}
