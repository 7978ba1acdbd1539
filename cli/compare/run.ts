import { type Comparison, type Contenders, candidatesOf, compare } from '../../shared/studies/compare.ts';
import { renderComparison, verdictOf } from '../../shared/studies/pages/comparison.ts';
import { sizeOf } from '../../shared/studies/pages/wording.ts';
import { decimals, signed, withInterval } from '../../shared/text/figures.ts';
import { printable } from '../../shared/text/messages.ts';
import { loadSettings } from '../inputs.ts';
import { onThreads, openFolder, publish, readTable, type StudyOptions } from '../studies/session.ts';
import { alignColumns, noticeLines } from '../terminal.ts';

function comparisonSections(comparison: Comparison): string[][] {
  const { file, data, settings, rows } = comparison;
  return [
    [printable(`${file}: ${sizeOf(data)}, held out in ${settings.folds} folds, with 95% intervals`)],
    alignColumns([
      ['Learner', 'Selector', 'Resampler', 'AUC', 'Less logistic regression', 'Brier', 'Recall', 'Precision'],
      ...rows.map(({ learner, selector, resampler, baseline, metrics, difference }) => [
        learner,
        selector,
        resampler,
        withInterval(metrics.auc, decimals(3)),
        baseline ? 'baseline' : withInterval(difference.auc, signed(3)),
        decimals(4)(metrics.brier.value),
        decimals(3)(metrics.recall.value),
        metrics.precision ? decimals(3)(metrics.precision.value) : '–',
      ]),
    ]),
    [verdictOf(comparison)],
    noticeLines('Warnings:', comparison.warnings),
  ];
}

export async function run(file: string, options: StudyOptions & Contenders): Promise<void> {
  const candidates = candidatesOf(options);
  const settings = await loadSettings(options);
  const table = await readTable(file, settings);
  const folder = await openFolder(options, 'compare');
  const figures = await onThreads(options.threads, (run) => compare(table, candidates, settings, run));
  await publish(folder, { figures, page: renderComparison(figures), text: comparisonSections(figures) }, options);
}
