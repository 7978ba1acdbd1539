import { Command } from 'commander';

export const validate: Command = new Command('validate').action(() => {
  throw new Error('Not built yet');
});
