import type { Command } from 'commander';
import { inputRows, overviewRows, periodRows } from '../../shared/report/monitoring/tables.ts';
import { counted, printable } from '../../shared/text/messages.ts';
import { type Monitoring, monitorModel } from '../../shared/validation/monitor.ts';
import { alignColumns, noticeLines, printResult, sections } from '../terminal.ts';
import { keepReport } from '../validate/check.ts';
import { type CommandOptions, checkOfCommand } from '../validate/command-check.ts';

const EXIT_ON_A_FINDING = 3;
const MAX_INPUTS = 5;
const MAX_PERIODS = 12;

function monitoringText({ summary, figures }: Monitoring, report: string): string {
  const { name, version, rows, verdict } = summary;
  const [head, ...periods] = periodRows(figures);
  return sections(
    [`Version ${version} of "${name}" on ${counted(rows, 'row')}`],
    figures.findings.length > 0 ? noticeLines(`${verdict}:`, figures.findings) : [`${verdict}.`],
    alignColumns(overviewRows(figures)),
    figures.shifts.length > 0 ? alignColumns(inputRows(figures.shifts.slice(0, MAX_INPUTS))) : [],
    head ? alignColumns([head, ...periods.slice(-MAX_PERIODS)]) : [],
    noticeLines('Notes:', figures.notices),
    [`Report  ${printable(report)}`],
  );
}

export async function run(file: string, options: CommandOptions, command: Command): Promise<void> {
  const monitoring = await monitorModel(await checkOfCommand(file, options, command));
  const paths = await keepReport('monitoring', monitoring, options);
  printResult(options, { ...monitoring.summary, paths }, () => monitoringText(monitoring, paths.report));
  if (monitoring.summary.changed) process.exitCode = EXIT_ON_A_FINDING;
}
