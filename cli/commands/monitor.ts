import { Command } from 'commander';
import { CHECK_FLAGS, jsonOption, lazy, modelOptions, settingsOptions, versionOption } from '../options.ts';

export const monitor: Command = new Command('monitor')
  .description('compare recent patients with those of training, and exit 3 on a change that matters')
  .argument('<file>', "the table: the model's input columns, and the outcome where it is known")
  .option('--out <folder>', 'where report.html and report.json go (default: under monitoring/ in the store)')
  .action(lazy(() => import('../monitor/run.ts')));

settingsOptions(monitor, [...CHECK_FLAGS, 'date']);
for (const addOptions of [modelOptions, versionOption, jsonOption]) addOptions(monitor);
