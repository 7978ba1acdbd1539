import { Command } from 'commander';

export const serve: Command = new Command('serve').action(() => {
  throw new Error('Not built yet');
});
