import { Command } from 'commander';
import { jsonOption, lazy, threadsOption, wholeNumber } from '../options.ts';

export const smoke: Command = new Command('smoke')
  .description('check a stack that is deployed on AWS: train on the sample, call the API and score a batch')
  .option('--stack <name>', 'the stack whose outputs name the bucket and the API', 'Strokecast')
  .option('--store <location>', "s3://BUCKET, in place of the stack's BucketName")
  .option('--api <url>', "the API's address, in place of the stack's ApiUrl")
  .option('--minutes <n>', 'how long to wait for each step', wholeNumber(1, 1440), 15)
  .action(lazy(() => import('../smoke/run.ts')));

for (const addOptions of [threadsOption, jsonOption]) addOptions(smoke);
