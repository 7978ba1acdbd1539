import { App } from 'aws-cdk-lib';
import { expect, it } from 'vitest';
import { readContext } from '../../infra/context.ts';
import { isAllowed } from '../aws/support/iam.ts';
import { EVERY_OPTION, synthesise } from '../aws/support/template.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();

it('gives every -c option its effect, and still passes cdk-nag', () => {
  const template = synthesise(folder(), EVERY_OPTION);
  const first = (type) => template.ofType(type)[0];
  const bucket = template.ofType('S3::Bucket').find(({ ref }) => ref === template.outputs.BucketName.Value);
  const daysOf = (prefix) =>
    bucket.LifecycleConfiguration.Rules.find(({ Prefix }) => Prefix === prefix).ExpirationInDays;
  const functions = template.ofType('Lambda::Function');

  expect(new Set(functions.map(({ MemorySize }) => MemorySize))).toEqual(new Set([512]));
  expect(['uploads/', 'batches/', 'scores/'].map(daysOf)).toEqual([90, 10, 10]);
  expect(JSON.stringify(bucket.BucketEncryption)).toContain(EVERY_OPTION.encryptionKey);
  for (const { Role } of functions) {
    expect(isAllowed(template, Role, { action: 'kms:Decrypt', resource: EVERY_OPTION.encryptionKey })).toBe(true);
  }
  expect(bucket.Tags).toEqual([
    { Key: 'formula', Value: 'a=b' },
    { Key: 'team', Value: 'stroke unit' },
  ]);
  expect(JSON.parse(first('StepFunctions::StateMachine').DefinitionString).TimeoutSeconds).toBe(90 * 60);
  expect(first('Logs::LogGroup').RetentionInDays).toBe(30);
  expect(first('ApiGateway::Method').AuthorizationScopes).toEqual(['risk/read', 'risk/call']);
  expect(first('ApiGateway::Stage').MethodSettings[0]).toMatchObject({
    ThrottlingRateLimit: 5,
    ThrottlingBurstLimit: 10,
  });
  expect(first('CloudWatch::Alarm').AlarmActions).toEqual([EVERY_OPTION.alarmTopic]);
  expect(first('SNS::Subscription').Endpoint).toBe(EVERY_OPTION.alarmEmail);
  expect(first('ApiGateway::Account')).toBeUndefined();
});

it.each([
  ['uploadRetention', '90d', /whole number of days/],
  ['uploadRetention', '0', /whole number of days/],
  ['logRetention', '10', /1, 3, 5, 7, 14/],
  ['inferenceMemory', '2', /128 MB or more/],
  ['runTimeout', 'long', /hours/],
  ['encryptionKey', 'alias/patients', /ARN/],
  ['throttle', '50', /50,100/],
  ['tags', 'team', /KEY=VALUE/],
  ['apiLoggingRole', 'flase', /true or false/],
])('refuses -c %s=%s, with a remedy', (name, value, remedy) => {
  const read = () => readContext(new App({ context: { [name]: value } }));
  expect(read).toThrow(`-c ${name}=${value}`);
  expect(read).toThrow(remedy);
});
