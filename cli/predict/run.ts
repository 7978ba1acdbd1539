import { pipeline } from 'node:stream/promises';
import { InputError } from '../../shared/core/errors.ts';
import { scoreTable } from '../../shared/predict/score-table.ts';
import { counted, printable } from '../../shared/text/messages.ts';
import { chosenModel, fileSource, loadSettings } from '../inputs.ts';
import type { JsonOptions, ModelOptions, SettingsOptions } from '../options.ts';

type PredictOptions = ModelOptions & SettingsOptions & JsonOptions & { explain?: boolean; version?: string };

export async function run(file: string, options: PredictOptions): Promise<void> {
  const source = await fileSource(file);
  const model = await chosenModel(options);
  // Checking a file of settings takes longer than scoring a small table, so flags alone are used as they are.
  const settings = options.config === undefined ? options : await loadSettings({ ...options, store: undefined });
  const format = options.json ? 'json' : 'csv';
  const { text, counts, failures, notices } = await scoreTable(source, model, {
    ...settings,
    format,
    explain: options.explain,
  });
  await pipeline(text, process.stdout, { end: false });

  for (const { message } of notices) console.error(printable(message));
  if (counts.refused === 0) return;
  const rows = (counts.scored + counts.refused).toLocaleString('en-US');
  throw new InputError(
    `${counted(counts.refused, 'row')} of ${rows} could not be scored; "error" in the output says why. The first is on line ${failures[0].line}: ${failures[0].error}`,
  );
}
