import { type App, Duration } from 'aws-cdk-lib';
import { RetentionDays } from 'aws-cdk-lib/aws-logs';
import * as z from 'zod';

const LOG_DAYS = Object.values(RetentionDays).filter((days) => typeof days === 'number');

const positive = (remedy: string) => z.coerce.number(remedy).positive(remedy);
const whole = (remedy: string) => positive(remedy).int(remedy);
const count = whole('Give a whole number, 1 or more.');
const days = whole('Give a whole number of days.').transform((amount) => Duration.days(amount));
const hours = positive('Give a number of hours.').transform((amount) => Duration.minutes(Math.ceil(60 * amount)));
const megabytes = whole('Give a whole number of MB.')
  .min(128, 'Give 128 MB or more.')
  .max(10_240, 'Give at most 10240 MB.');
const list = z.string().transform((text) => text.split(',').map((item) => item.trim()));
const tag = z
  .string()
  .regex(/^[^=]+=/, 'Give KEY=VALUE, with commas between tags.')
  .transform((text) => text.split(/=(.*)/, 2));
const throttle = z
  .string()
  .regex(/^\d+(\.\d+)?,\d+$/, 'Give the requests a second and the burst, such as 50,100.')
  .transform((text) => text.split(',').map(Number))
  .transform(([rateLimit, burstLimit]) => ({ rateLimit, burstLimit }));

const options = z.object({
  stackName: z.string().default('Strokecast'),
  alarmEmail: z.string().optional(),
  tags: list.pipe(z.array(tag)).default([]),
  userPoolId: z.string().optional(),
  scopes: list.optional(),
  encryptionKey: z
    .string()
    .regex(/^arn:.+:kms:.+:key\//, "Give the key's ARN, not its ID or alias.")
    .optional(),
  alarmTopic: z
    .string()
    .regex(/^arn:.+:sns:/, "Give the topic's ARN.")
    .optional(),
  throttle: throttle.optional(),
  maxRuns: count.optional(),
  concurrency: count.optional(),
  trainingMemory: megabytes.optional(),
  inferenceMemory: megabytes.optional(),
  runTimeout: hours.optional(),
  uploadRetention: days.optional(),
  batchRetention: days.optional(),
  logRetention: z.coerce
    .number('Give a number of days.')
    .pipe(z.enum(RetentionDays, `Give one of these numbers of days: ${LOG_DAYS.join(', ')}.`))
    .optional(),
  apiLoggingRole: z.stringbool('Give true or false.').optional(),
});

/** The stack's options, from `cdk deploy -c NAME=VALUE` or from the context in cdk.json. */
export function readContext({ node }: App): z.output<typeof options> {
  const textOf = (name: string): string | undefined => node.tryGetContext(name)?.toString() || undefined;
  const given = Object.fromEntries(Object.keys(options.shape).map((name) => [name, textOf(name)]));
  const { data, error } = options.safeParse(given);
  if (data) return data;
  const [{ path, message }] = error.issues;
  const name = String(path[0]);
  throw new Error(`-c ${name}=${given[name]} cannot be used. ${message}`);
}
