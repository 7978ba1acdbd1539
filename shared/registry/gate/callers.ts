import type { Field } from '../../core/cohort.ts';
import type { Notice } from '../../results/summary.ts';
import { type Cell, createValueReader, describeRange } from '../../table/values.ts';
import { quoted } from '../../text/messages.ts';
import type { VersionRecord } from '../versions.ts';
import { fieldFinder, sameName, spellingFree } from './sameness.ts';

type Contract = Pick<VersionRecord, 'outcome' | 'fields'>;

/** How requests written for `served` would fail, or come to mean something else, if `next` took its place. */
export function callerBreaks(served: Contract, next: Contract): Notice[] {
  const outcome = outcomeChange(served, next);
  const breaks: Omit<Notice, 'code'>[] = outcome ? [{ message: outcome }] : [];
  const servedField = fieldFinder(served.fields);
  const added = next.fields.filter((field) => !servedField(field.name)).map(({ name }) => name);
  if (added.length > 0) {
    breaks.push({
      message: `It needs ${quoted(added)}, which callers do not send. Leave that out with --ignore, pin the columns with the setting "predictors", or promote once callers send it.`,
      columns: added,
    });
  }
  for (const field of next.fields) {
    const before = servedField(field.name);
    const message = before && fieldBreak(before, field);
    if (message) breaks.push({ message, columns: [field.name] });
  }
  return breaks.map(({ message, ...rest }) => ({
    code: 'breaks-callers',
    message: `The model would break callers. ${message}`,
    ...rest,
  }));
}

export function outcomeChange({ outcome: before }: Contract, { outcome: now }: Contract): string | undefined {
  const remedy = 'Train it under another name, or promote it if callers expect that.';
  if (!sameName(before.target, now.target) || spellingFree(before.positive) !== spellingFree(now.positive)) {
    const event = ({ target, positive }: Contract['outcome']): string => `${quoted([target])} = ${quoted([positive])}`;
    return `It predicts ${event(now)}, where the served version predicts ${event(before)}. ${remedy}`;
  }
  for (const part of ['meaning', 'period'] as const) {
    const [was, is] = [before[part], now[part]];
    if (was && is && !sameName(was, is))
      return `The outcome's ${part} is ${quoted([is])} and was ${quoted([was])}. ${remedy}`;
  }
  return undefined;
}

function fieldBreak(before: Field, now: Field): string | undefined {
  const name = quoted([now.name]);
  const pin = (setting: string): string => `the setting "${setting}" under "columns" for ${name}`;
  // The reader that callers will meet decides, so that a level which is only spelt differently is no break.
  const read = createValueReader(now);
  const isRefused = (cell: Cell): boolean => typeof read(cell) === 'string';

  if (before.unit && now.unit && !sameName(before.unit, now.unit)) {
    return `${name} is in ${quoted([now.unit])}, and callers send ${quoted([before.unit])}. Convert the export, or promote once callers have changed.`;
  }
  const lostCodes = before.missingCodes?.filter((code) => !Number.isNaN(read(code))) ?? [];
  if (lostCodes.length > 0) {
    return `${quoted(lostCodes)} no longer means "missing" in ${name}. List it with ${pin('missing')}.`;
  }
  if (before.kind === 'category') {
    const gone = before.levels.filter(isRefused);
    if (gone.length === 0) return undefined;
    const pinned = { [now.name]: { levels: [...(now.kind === 'category' ? now.levels : []), ...gone] } };
    return `It would refuse ${quoted(gone)} in ${name}, which callers may send. Check the export, or pin the levels in the settings: "columns": ${JSON.stringify(pinned)}.`;
  }
  const [low, high] = before.seen;
  if (now.kind === 'category') {
    const takesEveryWholeNumber =
      high - low < now.levels.length &&
      !Array.from({ length: high - low + 1 }, (_, step) => low + step).some(isRefused);
    if (takesEveryWholeNumber && !isRefused(high)) return undefined;
    return `${name} has become a category, and callers send numbers. Check the export for text in that column, or fix its kind with ${pin('kind')}.`;
  }
  const [newLow, newHigh] = now.seen;
  if (!isRefused(low) && !isRefused(high) && newLow <= high && newHigh >= low) return undefined;
  return `${name} runs from ${describeRange(now.seen)}, and callers send ${describeRange(before.seen)}. Check its unit, and convert the export or promote once callers have changed.`;
}
