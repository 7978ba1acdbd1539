#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import packageJson from '../package.json' with { type: 'json' };
import { isInputError } from '../shared/core/errors.ts';
import { printable } from '../shared/text/messages.ts';
import { compare } from './commands/compare.ts';
import { exportCommand } from './commands/export.ts';
import { inspect } from './commands/inspect.ts';
import { models } from './commands/models.ts';
import { monitor } from './commands/monitor.ts';
import { predict } from './commands/predict.ts';
import { promote } from './commands/promote.ts';
import { recalibrate } from './commands/recalibrate.ts';
import { reproduce } from './commands/reproduce.ts';
import { runs } from './commands/runs.ts';
import { sample } from './commands/sample.ts';
import { serve } from './commands/serve.ts';
import { smoke } from './commands/smoke.ts';
import { train } from './commands/train.ts';
import { validate } from './commands/validate.ts';

// `commands/NAME.ts` declares a command, and `NAME/run.ts` does its work.
const COMMANDS = [
  train,
  predict,
  serve,
  inspect,
  validate,
  monitor,
  recalibrate,
  compare,
  reproduce,
  runs,
  models,
  promote,
  exportCommand,
  sample,
  smoke,
];

const program = new Command('strokecast')
  .description(packageJson.description)
  .version(packageJson.version)
  // Leaves `predict --version V` to that command.
  .enablePositionalOptions()
  .exitOverride();
for (const command of COMMANDS) {
  program.addCommand(command.copyInheritedSettings(program));
}

// A reader that closes the pipe has all that it wants, as `head` does.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') console.error(`strokecast: The output cannot be written: ${error.message}`);
  process.exit(error.code === 'EPIPE' ? 0 : 1);
});

try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else {
    console.error(`strokecast: ${(error as Error).message.split('\n').map(printable).join('\n')}`);
    process.exitCode = isInputError(error) ? 2 : 1;
  }
}
