import { Command } from 'commander';
import { jsonOption, lazy, names, READING_FLAGS, settingsOptions, storeOptions, threadsOption } from '../options.ts';

export const compare: Command = new Command('compare')
  .description('compare learners, selectors and resamplers on the same leak-free folds')
  .argument('<file>', 'the table: a row per patient, with a yes/no outcome')
  .option('--learners <names>', 'such as forest,svm,hybrid (default: every single learner)', names)
  .option('--selectors <names>', 'such as none,bpso,boruta (default: none)', names)
  .option('--resamplers <names>', 'such as none,smote,weights (default: none)', names)
  .option('--out <folder>', 'where report.html and report.json go (default: studies/compare in the store)')
  .action(lazy(() => import('../compare/run.ts')));

settingsOptions(compare, [...READING_FLAGS, 'time', 'horizon', 'competing', 'site', 'seed']);
for (const addOptions of [storeOptions, threadsOption, jsonOption]) addOptions(compare);
