import type { Command } from 'commander';
import { metricRows } from '../../shared/report/monitoring/metric-rows.ts';
import { verdictText } from '../../shared/report/verdict/verdict.ts';
import { finePercent } from '../../shared/text/figures.ts';
import { counted, printable } from '../../shared/text/messages.ts';
import { type Validation, validateModel } from '../../shared/validation/validate.ts';
import { alignColumns, noticeLines, printResult, sections } from '../terminal.ts';
import { keepReport } from './check.ts';
import { type CommandOptions, checkOfCommand } from './command-check.ts';

function validationText({ summary, figures }: Validation, report: string): string {
  const { name, version, verdict, data, metrics, overlap, warnings } = summary;
  const { rows, events, followUp } = data;
  const share = followUp ? `by ${followUp.horizon} of "${followUp.time}"` : `(${finePercent(events / rows)})`;
  const answers = verdictText(figures).answers.map(([question, answer]) =>
    printable(`- ${question}${question.endsWith('?') ? '' : ':'} ${answer}`),
  );
  const columns = { ...(overlap.metrics && { 'New patients only': overlap.metrics }), 'All rows': metrics };
  return sections(
    [printable(`Version ${version} of "${name}" on ${counted(rows, 'row')} with ${counted(events, 'event')} ${share}`)],
    [printable(`${verdict}.`), ...answers],
    alignColumns(metricRows(columns)),
    noticeLines('Warnings:', warnings),
    [`Report  ${printable(report)}`],
  );
}

export async function run(file: string, options: CommandOptions, command: Command): Promise<void> {
  const validation = await validateModel(await checkOfCommand(file, options, command));
  const paths = await keepReport('validations', validation, options);
  printResult(options, { ...validation.summary, paths }, () => validationText(validation, paths.report));
}
