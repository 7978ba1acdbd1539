import type { Field } from '../../shared/core/cohort.ts';
import { type ReadCohort, readCohort } from '../../shared/table/read-cohort.ts';
import { describeRange } from '../../shared/table/values.ts';
import { counted, listed, percent } from '../../shared/text/messages.ts';
import { fileSource, loadSettings } from '../inputs.ts';
import type { JsonOptions, SettingsOptions, StoreOptions } from '../options.ts';
import { alignColumns, printable } from '../terminal.ts';

function valuesText(field: Field): string {
  return field.kind === 'number' ? describeRange(field.seen, field.unit) : listed(field.levels, 8);
}

function inspectionText({ cohort, data, warnings }: ReadCohort): string {
  const { rows, events, target, positive, negative, group, predictors, excluded } = data;
  const sections = [
    alignColumns([
      ['Rows', rows.toLocaleString('en-US') + (group === null ? '' : `, grouped by "${group}"`)],
      [
        'Event',
        `"${target}" is "${positive}", not "${negative}", in ${counted(events, 'row')} (${percent(events / rows)})`,
      ],
    ]),
    alignColumns([
      ['Predictor', 'Kind', 'Missing', 'Values'],
      ...predictors.map(({ name, kind, missing }, index) => [
        name,
        kind,
        missing.toLocaleString('en-US'),
        valuesText(cohort.fields[index]),
      ]),
    ]),
    excluded.length === 0
      ? []
      : alignColumns([['Left out', 'Why'], ...excluded.map(({ name, reason }) => [name, reason])]),
    warnings.length === 0
      ? ['The audit found nothing.']
      : ['Warnings:', ...warnings.map(({ code, message }) => `- [${code}] ${printable(message)}`)],
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n');
}

export async function runInspect(file: string, options: SettingsOptions & StoreOptions & JsonOptions): Promise<void> {
  const settings = await loadSettings(options);
  const read = await readCohort(await fileSource(file), settings);
  console.log(
    options.json ? JSON.stringify({ data: read.data, warnings: read.warnings }, null, 2) : inspectionText(read),
  );
}
