import { Command } from 'commander';
import { jsonOption, storeOptions } from '../options.ts';

export const models: Command = jsonOption(storeOptions(new Command('models')))
  .description("list versions, newest first: every model's, or with --name one model's")
  .action(async (options, command: Command) => {
    const name = command.getOptionValueSource('name') === 'default' ? undefined : options.name;
    await (await import('../registry.ts')).printVersions({ ...options, name });
  });
