import { Command } from 'commander';

export const train: Command = new Command('train').action(() => {
  throw new Error('Not built yet');
});
