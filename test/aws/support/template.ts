import { join } from 'node:path';
import { App } from 'aws-cdk-lib';
import cdkJson from '../../../cdk.json' with { type: 'json' };
import { addStack } from '../../../infra/stack.ts';

export const ACCOUNT = '123456789012';
export const REGION = 'us-east-1';

const arn = (service, resource) => `arn:aws:${service}:${REGION}:${ACCOUNT}:${resource}`;
/** A value for each of `cdk deploy`'s `-c` options. */
export const EVERY_OPTION = {
  stackName: 'Second',
  alarmEmail: 'team@example.org',
  alarmTopic: arn('sns', 'alarms'),
  tags: 'team=stroke unit,formula=a=b',
  userPoolId: 'us-east-1_example',
  scopes: 'risk/read,risk/call',
  encryptionKey: arn('kms', 'key/1234abcd-12ab-34cd-56ef-1234567890ab'),
  throttle: '5,10',
  maxRuns: '2',
  concurrency: '8',
  trainingMemory: '512',
  inferenceMemory: '512',
  runTimeout: '1.5',
  uploadRetention: '90',
  batchRetention: '10',
  logRetention: '30',
  apiLoggingRole: 'false',
};

const PSEUDO = { 'AWS::AccountId': ACCOUNT, 'AWS::Region': REGION, 'AWS::Partition': 'aws' };

/** What `Ref` and `GetAtt … Arn` give, where each resource is named after its logical ID. */
function identify(id, { Type: type, Properties } = {}) {
  if (type === 'AWS::S3::Bucket') return { ref: id.toLowerCase(), arn: `arn:aws:s3:::${id.toLowerCase()}` };
  if (type === 'AWS::SQS::Queue') {
    const queueName = Properties.FifoQueue ? `${id}.fifo` : id;
    return { ref: `http://127.0.0.1:9/${ACCOUNT}/${queueName}`, arn: arn('sqs', queueName), queueName };
  }
  if (type === 'AWS::Lambda::Function') return { ref: id, arn: arn('lambda', `function:${id}`) };
  if (type === 'AWS::IAM::Role') return { ref: id, arn: `arn:aws:iam::${ACCOUNT}:role/${id}` };
  if (type !== 'AWS::StepFunctions::StateMachine') return { ref: id, arn: id };
  return { ref: arn('states', `stateMachine:${id}`), arn: arn('states', `stateMachine:${id}`) };
}

/** A template's resources, with their intrinsic functions worked out. */
export function resolveTemplate({ Resources, Outputs = {} }) {
  const identity = (id) => identify(id, Resources[id]);
  const intrinsics = {
    Ref: (id) => PSEUDO[id] ?? identity(id).ref,
    'Fn::GetAtt': ([id, attribute]) => (attribute === 'Arn' ? identity(id).arn : identity(id).ref),
    'Fn::Join': ([separator, parts]) => parts.join(separator),
    'Fn::Split': ([separator, text]) => text.split(separator),
    'Fn::Select': ([index, items]) => items[index],
  };
  const resolve = (value) =>
    JSON.parse(JSON.stringify(value), (_, inner) => {
      const [key] = inner && typeof inner === 'object' ? Object.keys(inner) : [];
      return Object.hasOwn(intrinsics, key) ? intrinsics[key](inner[key]) : inner;
    });
  const resources = Object.entries(Resources).map(([id, { Type, DeletionPolicy, Properties = {} }]) => ({
    id,
    type: Type,
    deletionPolicy: DeletionPolicy,
    ...identity(id),
    ...resolve(Properties),
  }));
  return {
    outputs: resolve(Outputs),
    ofType: (type) => resources.filter((resource) => resource.type === `AWS::${type}`),
  };
}

/** Synthesises the stack as `npm run synth` does. */
export function synthesise(outdir, context = {}) {
  const app = new App({ context: { ...cdkJson.context, ...context }, outdir });
  const { stackName } = addStack(app);
  const { template, templateFullPath } = app.synth().getStackByName(stackName);
  return {
    ...resolveTemplate(template),
    path: templateFullPath,
    bundleOf: ({ Code, Handler }) =>
      join(outdir, `asset.${Code.S3Key.replace('.zip', '')}`, Handler.replace('.handler', '.mjs')),
  };
}
