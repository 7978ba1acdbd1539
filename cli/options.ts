import { type Command, InvalidArgumentError } from 'commander';
import { DEFAULT_NAME, DEFAULT_STORE, defaultThreads, MAX_THREADS } from './defaults.ts';

export function wholeNumber(least: number, most = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    if (!/^\d+$/.test(text) || Number(text) < least) {
      throw new InvalidArgumentError(`Give a whole number, ${least} or more.`);
    }
    if (Number(text) > most) throw new InvalidArgumentError(`Give at most ${most}.`);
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

export interface SettingsOptions {
  target?: string;
  positive?: string;
  ignore?: string[];
  keep?: string[];
  group?: string;
  config?: string;
  seed?: number;
}

export function settingsOptions(command: Command): Command {
  return command
    .option('--target <name>', 'the outcome column (default: the column named "stroke")')
    .option('--positive <value>', 'the value that means the event')
    .option('--ignore <columns>', 'columns to leave out', names)
    .option('--keep <columns>', 'columns to use although the audit doubts them', names)
    .option('--group <name>', 'the patient identifier, where it is not recognised')
    .option('--config <file>', 'JSON settings; a flag overrides them')
    .option('--seed <n>', 'the same file, settings and seed give the same model', wholeNumber(0));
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
