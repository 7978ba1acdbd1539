import { readingFacts, valuesText } from '../../shared/table/inspect.ts';
import { type ReadCohort, readCohort } from '../../shared/table/read-cohort.ts';
import { fileSource, loadSettings } from '../inputs.ts';
import type { JsonOptions, SettingsOptions, StoreOptions } from '../options.ts';
import { alignColumns, noticeLines, printResult, sections } from '../terminal.ts';

function inspectionText(read: ReadCohort): string {
  const { cohort, data, warnings } = read;
  const predictors = data.predictors.map(({ name, kind, missing }, index) => [
    name,
    kind,
    missing.toLocaleString('en-US'),
    valuesText(cohort.fields[index]),
  ]);
  const excluded = data.excluded.map(({ name, reason }) => [name, reason]);
  const findings = warnings.map(({ code, message }) => ({ code, message: `[${code}] ${message}` }));
  return sections(
    alignColumns(readingFacts(read)),
    alignColumns([['Predictor', 'Kind', 'Missing', 'Values'], ...predictors]),
    excluded.length > 0 ? alignColumns([['Left out', 'Why'], ...excluded]) : [],
    findings.length > 0 ? noticeLines('Warnings:', findings) : ['The audit found nothing.'],
  );
}

export async function run(file: string, options: SettingsOptions & StoreOptions & JsonOptions): Promise<void> {
  const settings = await loadSettings(options);
  const read = await readCohort(await fileSource(file), settings);
  printResult(options, { data: read.data, warnings: read.warnings }, () => inspectionText(read));
}
