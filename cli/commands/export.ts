import { Command, Option } from 'commander';
import type { ExportFormat } from '../../shared/equation/export.ts';
import { lazy, modelOptions, versionOption } from '../options.ts';

const FORMATS: ExportFormat[] = ['sql', 'python', 'r'];

export const exportCommand: Command = new Command('export')
  .description('print a model that was trained with --simple as code')
  .addOption(new Option('--format <language>', 'the language').choices(FORMATS).makeOptionMandatory())
  .action(lazy(() => import('../export/run.ts')));

for (const addOptions of [modelOptions, versionOption]) addOptions(exportCommand);
