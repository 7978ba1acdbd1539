import { type Command, InvalidArgumentError, Option } from 'commander';
import type { SettingsInput } from '../shared/settings/settings.ts';
import { DEFAULT_NAME, DEFAULT_STORE, defaultThreads, MAX_THREADS } from './defaults.ts';

/** A command's action: the `run` of `cli/NAME/run.ts`, loaded only when it is needed, which keeps start-up quick. */
export function lazy(load: () => Promise<{ run(...parameters: never[]): Promise<void> }>) {
  return async (...parameters: unknown[]): Promise<void> => {
    const { run } = await load();
    await run(...(parameters as never[]));
  };
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < min) {
      throw new InvalidArgumentError(`Give a whole number, ${min} or more.`);
    }
    if (Number(text) > max) throw new InvalidArgumentError(`Give at most ${max}.`);
    return Number(text);
  };
}

/** `A,B`; the option may be repeated. */
export function names(text: string, earlier: string[] = []): string[] {
  return [...earlier, ...text.split(',').map((name) => name.trim())].filter(Boolean);
}

export interface JsonOptions {
  json?: boolean;
}

export function jsonOption(command: Command): Command {
  return command.option('--json', 'print one JSON value');
}

function positiveNumber(text: string): number {
  if (!(Number(text) > 0 && Number.isFinite(Number(text)))) throw new InvalidArgumentError('Give a number above 0.');
  return Number(text);
}

/** The settings that also have a flag, of the same name. */
const SETTING_FLAGS = {
  target: new Option('--target <name>', 'the outcome column (default: the column named "stroke")'),
  positive: new Option('--positive <value>', 'the value that means the event'),
  time: new Option('--time <name>', 'the column of follow-up times; the target then says how follow-up ended'),
  horizon: new Option('--horizon <n>', "predict the event within this time, in that column's unit").argParser(
    positiveNumber,
  ),
  competing: new Option(
    '--competing <values>',
    'values of the target that rule the event out, such as death',
  ).argParser(names),
  site: new Option('--site <name>', 'the column of hospitals or centres'),
  date: new Option('--date <name>', "the column of patients' dates"),
  baseline: new Option('--baseline <name>', 'an existing score, higher for worse, to compare the model with'),
  ignore: new Option('--ignore <columns>', 'columns to leave out').argParser(names),
  keep: new Option('--keep <columns>', 'columns to use although a check doubts them').argParser(names),
  group: new Option('--group <name>', 'the patient identifier, where it is not recognised'),
  encoding: new Option('--encoding <name>', "the file's encoding, where it is not Unicode"),
  simple: new Option('--simple', 'serve one equation, which can be printed and exported'),
  seed: new Option('--seed <n>', 'the same file, settings and seed give the same result').argParser(wholeNumber(0)),
};

type SettingFlag = keyof typeof SETTING_FLAGS;

export const SETTING_FLAG_NAMES = Object.keys(SETTING_FLAGS) as SettingFlag[];

/** The flags that say how any table with a yes/no outcome is read. */
export const READING_FLAGS: SettingFlag[] = ['target', 'positive', 'ignore', 'keep', 'group', 'encoding'];

/** The flags of the commands that check a model on other patients. */
export const CHECK_FLAGS: SettingFlag[] = [
  'target',
  'positive',
  'time',
  'horizon',
  'competing',
  'keep',
  'group',
  'encoding',
  'seed',
];

export interface SettingsOptions extends Pick<SettingsInput, SettingFlag> {
  config?: string;
}

/** `--config`, and the flags that the command honours. */
export function settingsOptions(command: Command, flags: SettingFlag[] = SETTING_FLAG_NAMES): Command {
  for (const flag of flags) command.addOption(SETTING_FLAGS[flag]);
  return command.option('--config <file>', 'JSON settings; a flag overrides them');
}

export interface ThreadOptions {
  threads: number;
}

export function threadsOption(command: Command): Command {
  return command.option('--threads <n>', 'worker threads', wholeNumber(1, MAX_THREADS), defaultThreads());
}

export interface StoreOptions {
  store: string;
  name: string;
}

export function storeOption(command: Command): Command {
  return command.option('--store <location>', 'a folder or s3://BUCKET, where runs and models live', DEFAULT_STORE);
}

export function storeOptions(command: Command): Command {
  return storeOption(command).option('--name <name>', "the model's name in the store", DEFAULT_NAME);
}

export interface ModelOptions extends StoreOptions {
  model?: string;
}

export function modelOptions(command: Command): Command {
  return storeOptions(command).option('--model <file>', "use this model file in place of the store's served version");
}

export function versionOption(command: Command): Command {
  return command.option('--version <version>', 'use a version that has been served, in place of the one served now');
}
