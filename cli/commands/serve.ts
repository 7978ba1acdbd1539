import { Command, InvalidArgumentError, Option } from 'commander';
import { lazy, type ModelOptions, modelOptions, type ThreadOptions, threadsOption, wholeNumber } from '../options.ts';

export interface ServeOptions extends ModelOptions, ThreadOptions {
  port: number;
  host: string;
  token?: string;
}

function port(text: string): number {
  const number = wholeNumber(0)(text);
  if (number > 65_535) throw new InvalidArgumentError('Give a port up to 65535.');
  return number;
}

export const serve: Command = threadsOption(modelOptions(new Command('serve')))
  .description('serve the HTTP API and the web page')
  .option('--port <n>', 'the port; 0 picks a free one', port, 8080)
  .option('--host <address>', 'the address to listen on; beyond loopback it needs a token', '127.0.0.1')
  .addOption(new Option('--token <secret>', 'the secret that every caller must send').env('STROKECAST_TOKEN'))
  .action(lazy(() => import('../serve/run.ts')));
