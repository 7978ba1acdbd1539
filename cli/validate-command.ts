import { join } from 'node:path';
import { percent, withInterval } from '../shared/report/format.ts';
import { METRICS } from '../shared/report/metrics.ts';
import { METRIC_NAMES, type Metrics } from '../shared/results/summary.ts';
import { checkModelName } from '../shared/store/names.ts';
import { bucketOf, openStore } from '../shared/store/open.ts';
import { toJson } from '../shared/store/store.ts';
import { counted } from '../shared/text/messages.ts';
import { type ValidationSummary, validateModel } from '../shared/validation/validate.ts';
import { chosenModel, fileSource, loadSettings } from './inputs.ts';
import type { JsonOptions, ModelOptions, SettingsOptions } from './options.ts';
import { alignColumns, printable } from './terminal.ts';

type ValidateOptions = ModelOptions & SettingsOptions & JsonOptions & { out?: string };

function validationText(
  { name, version, data, metrics, overlap, warnings }: ValidationSummary,
  report: string,
): string {
  const columns: Metrics[] = overlap.metrics ? [metrics, overlap.metrics] : [metrics];
  const figures = METRIC_NAMES.map((metric) => {
    const { label, format } = METRICS[metric];
    return [label, ...columns.map((column) => (column[metric] ? withInterval(column[metric], format) : '–'))];
  });
  return [
    `Version ${version} of "${name}" on ${counted(data.rows, 'row')} with ${counted(data.events, 'event')} (${percent(data.events / data.rows)})`,
    '',
    ...alignColumns([
      ['With 95% intervals', 'All rows', ...(overlap.metrics ? ['New patients only'] : [])],
      ...figures,
    ]),
    ...(warnings.length > 0 ? ['', 'Warnings:', ...warnings.map(({ message }) => `- ${printable(message)}`)] : []),
    '',
    `Report  ${printable(report)}\n`,
  ].join('\n');
}

/** With `--model`, the store is consulted only where the user named it. */
export async function runValidate(file: string, options: ValidateOptions, storeIsNamed: boolean): Promise<void> {
  const name = checkModelName(options.name);
  const store = options.model === undefined || storeIsNamed ? options.store : undefined;
  const { summary, figures, report } = await validateModel({
    source: await fileSource(file),
    model: await chosenModel(options),
    settings: await loadSettings({ ...options, store }),
    store: store === undefined ? undefined : await openStore(store),
    name,
  });
  // A report is opened in a browser, so it stays on this machine when the store is a bucket.
  const home = bucketOf(options.store) ? '.strokecast' : options.store;
  const out = await openStore(
    options.out ?? join(home, 'validations', name, summary.version, figures.dataHash.slice(0, 12)),
  );
  await Promise.all([out.write('report.html', report), out.write('report.json', toJson(figures))]);
  const paths = { report: out.locate('report.html'), figures: out.locate('report.json') };
  process.stdout.write(options.json ? toJson({ ...summary, paths }) : validationText(summary, paths.report));
}
