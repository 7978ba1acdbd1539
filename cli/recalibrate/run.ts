import { metricRows } from '../../shared/report/monitoring/metric-rows.ts';
import { openStore } from '../../shared/store/open.ts';
import { counted, printable } from '../../shared/text/messages.ts';
import { recalibrateModel } from '../../shared/validation/recalibrate.ts';
import type { RecalibrationSummary } from '../../shared/validation/summaries.ts';
import { fileSource, settingsOverrides } from '../inputs.ts';
import { verdictLines } from '../runner/summary-text.ts';
import { alignColumns, noticeLines, printResult, sections } from '../terminal.ts';
import { openCheck } from '../validate/check.ts';
import type { CommandOptions } from '../validate/command-check.ts';

function recalibrationText(summary: RecalibrationSummary, store: string): string {
  const { parent, data, verdict, before, metrics, changes, warnings, paths } = summary;
  return sections(
    [`Version ${parent} recalibrated on ${counted(data.rows, 'row')} with ${counted(data.events, 'event')}`],
    [`${verdict}. The ranking of patients is as it was.`],
    alignColumns(metricRows({ Before: before, 'After, cross-validated': metrics })),
    noticeLines('Warnings:', warnings),
    noticeLines('Changes:', changes),
    verdictLines(summary, store),
    [`Report  ${printable(paths.report)}`],
  );
}

export async function run(file: string, options: CommandOptions & { as?: string }): Promise<void> {
  const request = await openCheck(await fileSource(file), options, await settingsOverrides(options), true);
  const summary = await recalibrateModel({ ...request, store: await openStore(options.store), as: options.as });
  printResult(options, summary, () => recalibrationText(summary, options.store));
}
