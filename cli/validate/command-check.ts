import type { Command } from 'commander';
import type { CheckRequest } from '../../shared/validation/request.ts';
import { fileSource, settingsOverrides } from '../inputs.ts';
import type { JsonOptions, SettingsOptions } from '../options.ts';
import { type CheckOptions, openCheck } from './check.ts';

export type CommandOptions = CheckOptions & SettingsOptions & JsonOptions;

export async function checkOfCommand(file: string, options: CommandOptions, command: Command): Promise<CheckRequest> {
  const storeIsNamed = ['store', 'name'].some((option) => command.getOptionValueSource(option) !== 'default');
  return openCheck(await fileSource(file), options, await settingsOverrides(options), storeIsNamed);
}
