import { Command, Option } from 'commander';
import { SAMPLE_ROWS, SAMPLE_SITES } from '../../shared/sample/sample.ts';
import { lazy, wholeNumber } from '../options.ts';

const MAX_SITES = 1000;

export const sample: Command = new Command('sample')
  .description('write a synthetic table of patients to try the other commands on')
  .argument('[file]', 'a new CSV file (default: standard output)')
  .option('--rows <n>', 'how many patients', wholeNumber(1), SAMPLE_ROWS)
  .option('--seed <n>', 'another seed gives other patients from the same population', wholeNumber(0), 1)
  .option('--follow-up', 'add "years" of follow-up, which some patients leave early; the risk is for ten years')
  .option('--deaths', 'as --follow-up, and "stroke" is "died" where another death came first')
  .addOption(
    new Option('--sites [n]', 'add a "hospital", each with a risk of its own')
      .preset(String(SAMPLE_SITES))
      .argParser(wholeNumber(2, MAX_SITES)),
  )
  .option('--dates', 'add the date on which each patient was "enrolled"')
  .option('--true-risk', 'add each patient\'s "true_risk"; train with --ignore or --baseline on it')
  .action(lazy(() => import('../sample/run.ts')));
