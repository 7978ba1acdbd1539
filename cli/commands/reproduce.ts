import { Command } from 'commander';
import { jsonOption, lazy, names, READING_FLAGS, settingsOptions, storeOptions, threadsOption } from '../options.ts';

export const reproduce: Command = new Command('reproduce')
  .description("rerun a paper's tables, and show what is left of them without leakage")
  .argument('<study>', 'bpso-forest or hybrid-ensemble')
  .argument('<files...>', "the paper's tables, or any others with a yes/no outcome")
  .option('--methods <names>', 'the rows to run, such as forest,svm (default: all)', names)
  .option('--out <folder>', 'where report.html and report.json go (default: studies/STUDY in the store)')
  .action(lazy(() => import('../reproduce/run.ts')));

settingsOptions(reproduce, [...READING_FLAGS, 'seed']);
for (const addOptions of [storeOptions, threadsOption, jsonOption]) addOptions(reproduce);
