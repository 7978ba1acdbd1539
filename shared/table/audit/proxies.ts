import type { Field } from '../../core/cohort.ts';
import { auc } from '../../core/metrics.ts';
import { range, sum, take } from '../../core/numbers.ts';
import type { Notice } from '../../results/summary.ts';
import { percent, quoted, typed } from '../../text/messages.ts';
import { isEarlierName, nameWords } from '../columns/names.ts';
import { tally } from '../hashing.ts';
import { leaveOut, useAsPredictor } from '../questions.ts';
import { aucError, DECISIVE_G, gStatistic, type Split, shareInside, splitBy } from './association.ts';
import { inView, type Suspect, sampleByOutcome, type View } from './sample.ts';
import { type FollowUpColumn, withTimeOffer } from './time.ts';

/** Age alone reaches 0.84 for stroke, and few measurements made before an event do better. */
const SUSPECT_AUC = 0.9;
const ORDINARY_AUC = 0.85;
/** For a column whose name already points to the outcome. */
const SUSPECT_AUC_WITH_NAME = 0.72;
const AUC_SAMPLE = 5000;
const USUAL_SAMPLE = 1000;
const MIN_ROWS = 10;

const DURATION = /(?:^| )(?:days|months|duration|los|length of stay)(?: |$)|time(?: |$)/;
const AFTERWARDS =
  /(?:^| )(?:discharge\w*|death|died|dead|mortality|outcome|event|cause|mace|composite|endpoint|after)(?: |$)/;

/** Each level's event rate in the other half of the rows, since its own rows would flatter a column with many levels. */
function levelScores(values: Float64Array, outcome: Uint8Array, levels: number): Float64Array {
  if (levels === 2) return values;
  const rate = sum(outcome) / outcome.length;
  const [rows, events] = [new Float64Array(2 * levels), new Float64Array(2 * levels)];
  const slot = (row: number, half: number): number => 2 * values[row] + ((row + half) % 2);
  for (let row = 0; row < values.length; row++) {
    rows[slot(row, 0)]++;
    events[slot(row, 0)] += outcome[row];
  }
  return values.map((_, row) => (events[slot(row, 1)] + rate) / (rows[slot(row, 1)] + 1));
}

/** The column's AUC on the rows that have a value, and its standard error. */
function discrimination(field: Field, values: Float64Array, sample: Int32Array[]): { area: number; error: number } {
  const [others, events] = sample.map((rows) => take(values, rows).filter((value) => !Number.isNaN(value)));
  if (Math.min(others.length, events.length) < MIN_ROWS) return { area: 0.5, error: 0.5 };
  const outcome = new Uint8Array(others.length + events.length).fill(1, others.length);
  const filled = new Float64Array(outcome.length);
  filled.set(others);
  filled.set(events, others.length);
  const area = auc(outcome, field.kind === 'number' ? filled : levelScores(filled, outcome, field.levels.length));
  const rarer = Math.min(others.length, events.length);
  return { area, error: aucError(Math.max(area, 1 - area), rarer, outcome.length - rarer) };
}

/** Whether the inside holds a good part of the rarer outcome's rows and next to none of the other's. */
function marksOnly(split: Split, rarer: number): boolean {
  const [share, otherShare] = [shareInside(split, rarer), shareInside(split, 1 - rarer)];
  const purity = split.inside[rarer] / (split.inside[0] + split.inside[1]);
  const nearlyPure = (share >= 0.1 && purity >= 0.99) || (share >= 0.3 && purity >= 0.8 && share >= 50 * otherShare);
  return nearlyPure && gStatistic(split) >= DECISIVE_G;
}

/** Whether the inside holds all of the rarer outcome's rows, and leaves out many of the other's. */
function containsAll(split: Split, rarer: number): boolean {
  return shareInside(split, rarer) >= 0.995 && shareInside(split, 1 - rarer) <= 0.7 && gStatistic(split) >= DECISIVE_G;
}

/** Each level against the rest; for numbers, a value that many share, such as 0 or the end of the study. */
function valueSplits(field: Field, values: Float64Array, outcome: Uint8Array): Split[] {
  const step = Math.ceil(values.length / USUAL_SAMPLE);
  const spaced = range(Math.ceil(values.length / step)).map((place) => place * step);
  const head = take(values, spaced).filter((value) => !Number.isNaN(value));
  const { counts, firsts } = tally(head);
  const usual = [...firsts].filter((_, id) => counts[id] >= 0.25 * head.length).map((first) => head[first]);
  const indexOf = field.kind === 'category' ? (value: number) => value : (value: number) => usual.indexOf(value);
  const insides = (field.kind === 'category' ? field.levels : usual).map((): [number, number] => [0, 0]);
  const filled = [0, 0];
  for (let row = 0; row < values.length && insides.length > 0; row++) {
    if (Number.isNaN(values[row])) continue;
    filled[outcome[row]]++;
    const index = indexOf(values[row]);
    if (index >= 0) insides[index][outcome[row]]++;
  }
  return insides.map((inside) => ({ inside, outside: [filled[0] - inside[0], filled[1] - inside[1]] }));
}

const flipped = ({ inside, outside }: Split): Split => ({ inside: outside, outside: inside });

/** A pattern that is too one-sided for a risk factor. */
function patternDoubt({ field, values }: Suspect, outcome: Uint8Array, rarer: number): string | undefined {
  const shares = (split: Split): string =>
    `${percent(shareInside(split, 1))} of the patients with the event and ${percent(shareInside(split, 0))} of the others`;
  const filled = splitBy(outcome, (row) => !Number.isNaN(values[row]));
  // A test that is ordered on suspicion is also filled in for every event, but for many others too.
  const isFilledForOneSide = [filled, flipped(filled)].some((split) => marksOnly(split, rarer)) || marksOnly(filled, 1);
  if (isFilledForOneSide) return `is filled in for ${shares(filled)}, as a field is that depends on the outcome`;
  const splits = valueSplits(field, values, outcome).flatMap((split) => [split, flipped(split)]);
  const only = splits.find((split) => marksOnly(split, rarer));
  if (only) return `has values that mark ${shares(only)}, as a code does that is set after the outcome is known`;
  // Among many levels, one without events (children, say) is ordinary; all events in one level is not.
  const containing = splits
    .filter((_, index) => index % 2 === 0 || splits.length <= 4)
    .find((split) => containsAll(split, rarer));
  return (
    containing && `has values that mark ${shares(containing)}, as a composite endpoint does that contains the outcome`
  );
}

function strengthDoubt(
  { field, values }: Suspect,
  sample: Int32Array[],
  target: string,
  isTime: boolean,
): string | undefined {
  const { area, error } = discrimination(field, values, sample);
  const strength = field.kind === 'category' && field.levels.length > 2 ? area : Math.max(area, 1 - area);
  const alone = `predicts the outcome alone with an AUC of ${strength.toFixed(2)}`;
  const [name, outcomeName] = [field.name, target].map(nameWords);
  const isStrong = (least: number, ordinary: number): boolean =>
    strength >= least && strength - 1.64 * error >= ordinary;
  if (isTime) return `looks like a follow-up time, which the event cuts short, and ${alone}`;
  if (!isEarlierName(field.name) && isStrong(SUSPECT_AUC_WITH_NAME, 0.6)) {
    const isShorter = field.kind === 'number' && area < 0.5 && DURATION.test(name);
    if (isShorter) return `is shorter with the event, like a follow-up time, and ${alone}`;
    const namesOutcome = ` ${name} `.includes(` ${outcomeName} `);
    if (namesOutcome || AFTERWARDS.test(name)) return `is named like a part of the outcome, and ${alone}`;
  }
  return isStrong(SUSPECT_AUC, ORDINARY_AUC) ? `${alone}, which few measurements made before an event do` : undefined;
}

/** Names a column that may give the outcome away. No cut-off can be sure, so a person decides. */
export function createProxyFinder(
  views: View[],
  target: string,
  times: FollowUpColumn[],
): (suspect: Suspect) => Notice[] {
  const tests = views.map((view, index) => {
    const { outcome } = view;
    const rarer = Number(2 * sum(outcome) <= outcome.length);
    // Age alone may well tell who will die of something else, so strength is judged at the horizon only.
    const sample = index === 0 ? sampleByOutcome(outcome, AUC_SAMPLE) : undefined;
    return (suspect: Suspect, isTime: boolean): string | undefined => {
      const seen = inView(suspect, view);
      return (sample && strengthDoubt(seen, sample, target, isTime)) ?? patternDoubt(seen, outcome, rarer);
    };
  });
  return (suspect) => {
    const { name } = suspect.field;
    const time = times.find((column) => column.name === name);
    const doubt = tests.map((test) => test(suspect, Boolean(time))).find(Boolean);
    if (!doubt) return [];
    const notice = {
      code: 'outcome-proxy',
      message: `${quoted([name])} ${doubt}. If it is known when the prediction is made, use --keep ${typed(name)}; if not, --ignore ${typed(name)}. Until then no model that uses it is served.`,
      columns: [name],
      question: `Is ${quoted([name])} known when the prediction is made?`,
      answers: [useAsPredictor(name, 'Yes, use it'), leaveOut(name, 'No, leave it out')],
    };
    return [withTimeOffer(notice, time)];
  };
}
