import type { Field } from '../../core/cohort.ts';
import type { Notice } from '../../results/summary.ts';
import { type Cell, createValueReader, describeRange } from '../../table/values.ts';
import { quoted } from '../../text/messages.ts';
import type { VersionFacts } from '../versions.ts';
import { fieldFinder, sameName, spellingFree } from './sameness.ts';

type Outcome = Omit<VersionFacts['outcome'], 'negative' | 'followUp'> & {
  followUp?: { time: string; horizon: number };
};

/** What callers rely on. */
export interface Contract {
  outcome: Outcome;
  fields: Field[];
}

type Break = Omit<Notice, 'code'>;

/** How requests written for `served` would fail, or come to mean something else, if `next` took its place. */
export function callerBreaks(served: Contract, next: Contract): Notice[] {
  const outcome = outcomeChange(served, next);
  const breaks: Break[] = outcome ? [{ message: outcome }] : [];
  const servedField = fieldFinder(served.fields);
  const added = next.fields.filter((field) => !servedField(field.name)).map(({ name }) => name);
  if (added.length > 0) {
    breaks.push({
      message: `It needs ${quoted(added)}, which callers do not send. Leave that out with --ignore, pin the columns with the setting "predictors", or promote once callers send it.`,
      columns: added,
      answers: [{ label: `Leave out ${quoted(added)}`, settings: { ignore: added } }],
    });
  }
  for (const field of next.fields) {
    const before = servedField(field.name);
    const found = before && fieldBreak(before, field);
    if (found) breaks.push({ ...found, columns: [field.name] });
  }
  return breaks.map(({ message, ...rest }) => ({
    code: 'breaks-callers',
    message: `The model would break callers. ${message}`,
    ...rest,
  }));
}

function horizonText({ followUp }: Outcome): string {
  return followUp ? `within ${followUp.horizon} of ${quoted([followUp.time])}` : 'with no horizon';
}

export function outcomeChange({ outcome: before }: Contract, { outcome: now }: Contract): string | undefined {
  const remedy = 'Train it under another name, or promote it if callers expect that.';
  if (!sameName(before.target, now.target) || spellingFree(before.positive) !== spellingFree(now.positive)) {
    const event = ({ target, positive }: Outcome): string => `${quoted([target])} = ${quoted([positive])}`;
    return `It predicts ${event(now)}, where the served version predicts ${event(before)}. ${remedy}`;
  }
  // The column's name is all that is known of the horizon's unit.
  if (
    before.followUp?.horizon !== now.followUp?.horizon ||
    !sameName(before.followUp?.time ?? '', now.followUp?.time ?? '')
  ) {
    return `It gives the risk ${horizonText(now)}, and the served version ${horizonText(before)}. ${remedy}`;
  }
  for (const part of ['meaning', 'period'] as const) {
    const [was, is] = [before[part], now[part]];
    if (was && is && !sameName(was, is)) {
      return `The outcome's ${part} is ${quoted([is])} and was ${quoted([was])}. ${remedy}`;
    }
  }
  return undefined;
}

function fieldBreak(before: Field, now: Field): Break | undefined {
  const name = quoted([now.name]);
  const pin = (setting: string): string => `the setting "${setting}" under "columns" for ${name}`;
  const answer = (label: string, column: object) => [{ label, settings: { columns: { [now.name]: column } } }];
  // The reader that callers will meet decides, so that a level which is only spelt differently is no break.
  const read = createValueReader(now);
  const isRefused = (cell: Cell): boolean => typeof read(cell) === 'string';

  if (before.unit && now.unit && !sameName(before.unit, now.unit)) {
    return {
      message: `${name} is in ${quoted([now.unit])}, and callers send ${quoted([before.unit])}. Convert the export, or promote once callers have changed.`,
    };
  }
  const lostCodes = before.missingCodes?.filter((code) => !Number.isNaN(read(code))) ?? [];
  if (lostCodes.length > 0) {
    return {
      message: `${quoted(lostCodes)} no longer means "missing" in ${name}. List it with ${pin('missing')}.`,
      answers: answer(`Read ${quoted(lostCodes)} as missing`, { missing: [...(now.missingCodes ?? []), ...lostCodes] }),
    };
  }
  if (before.kind === 'category') {
    // The name that stands for rare levels is ours, and goes once they have grown enough to be named.
    const gone = before.levels.filter((level, place) => place !== before.unnamed?.level && isRefused(level));
    if (gone.length === 0) return undefined;
    const levels = [...(now.kind === 'category' ? now.levels : []), ...gone];
    return {
      message: `It would refuse ${quoted(gone)} in ${name}, which callers may send. Check the export, or pin the levels in the settings: "columns": ${JSON.stringify({ [now.name]: { levels } })}.`,
      answers: answer(`Go on accepting ${quoted(gone)}`, { levels }),
    };
  }
  const [low, high] = before.seen;
  if (now.kind === 'category') {
    const takesEveryWholeNumber =
      high - low < now.levels.length &&
      !Array.from({ length: high - low + 1 }, (_, step) => low + step).some(isRefused);
    if (takesEveryWholeNumber && !isRefused(high)) return undefined;
    return {
      message: `${name} has become a category, and callers send numbers. Check the export for text in that column, or fix its kind with ${pin('kind')}.`,
      answers: answer(`Read ${name} as a number`, { kind: 'number' }),
    };
  }
  const [newLow, newHigh] = now.seen;
  if (!isRefused(low) && !isRefused(high) && newLow <= high && newHigh >= low) return undefined;
  return {
    message: `${name} runs from ${describeRange(now.seen)}, and callers send ${describeRange(before.seen)}. Check its unit, and convert the export or promote once callers have changed.`,
  };
}
