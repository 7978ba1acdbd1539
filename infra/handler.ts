import { fileURLToPath } from 'node:url';
import { type CfnResource, type Duration, RemovalPolicy, Stack, Validations } from 'aws-cdk-lib';
import { PolicyStatement, Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Architecture, Code, Function as Lambda, LoggingFormat, Runtime } from 'aws-cdk-lib/aws-lambda';
import { LogGroup, RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { IBucket } from 'aws-cdk-lib/aws-s3';
import { Construct } from 'constructs';
import { EVENT_SOURCE } from '../functions/events.ts';
import type { StrokecastProps } from './options.ts';

// The built construct, dist/infra/index.js, sits beside the bundles.
const BUNDLES = new URL(import.meta.url.endsWith('.ts') ? '../dist/functions/' : '../functions/', import.meta.url);

/** What every part of the stack is given. */
export interface PartProps extends StrokecastProps {
  readonly bucket: IBucket;
  /** Sets this deployment's metrics apart from those of others in the account. */
  readonly serviceName: string;
  readonly inferenceMemory: number;
}

/** The keys that a function may touch, as IAM patterns. */
export interface Access {
  read: string[];
  write?: string[];
  /** Written in parts, which a failure must be able to discard. */
  stream?: string[];
  remove?: string[];
}

export interface HandlerProps {
  /** A folder of dist/functions, and the module in it. */
  bundle: string;
  module: string;
  description: string;
  memorySize: number;
  timeout: Duration;
  access: Access;
  environment?: Record<string, string>;
}

export function createLogGroup(scope: Construct, id: string, { logRetention }: StrokecastProps): LogGroup {
  return new LogGroup(scope, id, {
    retention: logRetention ?? RetentionDays.ONE_YEAR,
    removalPolicy: RemovalPolicy.RETAIN_ON_UPDATE_OR_DELETE,
  });
}

/** A Lambda with a role and a log group of its own. The CDK's bucket grants use wildcard actions, so none is used. */
export function createHandler(parent: Construct, id: string, part: PartProps, props: HandlerProps): Lambda {
  const { bundle, module, access, environment, ...sizing } = props;
  const { bucket, encryptionKey, serviceName } = part;
  const scope = new Construct(parent, id);
  const logGroup = createLogGroup(scope, 'Logs', part);
  const role = new Role(scope, 'Role', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') });
  logGroup.grantWrite(role);
  for (const statement of bucketStatements(bucket, access)) role.addToPrincipalPolicy(statement);
  encryptionKey?.grant(role, 'kms:Decrypt', ...(access.write ? ['kms:GenerateDataKey'] : []));
  Validations.of(role).acknowledge({
    id: 'AwsSolutions-IAM5',
    reason: 'Every action is named. Keys and execution names are made at run time, so resources end in a wildcard.',
  });

  const lambda = new Lambda(scope, 'Function', {
    ...sizing,
    runtime: Runtime.NODEJS_26_X,
    architecture: Architecture.ARM_64,
    code: Code.fromAsset(fileURLToPath(new URL(bundle, BUNDLES))),
    handler: `${module}.handler`,
    role,
    logGroup,
    loggingFormat: LoggingFormat.JSON,
    environment: {
      STROKECAST_STORE: bucket.s3UrlForObject(),
      POWERTOOLS_SERVICE_NAME: serviceName,
      ...environment,
    },
  });
  // The runtime is newer than cfn-lint's list of them.
  (lambda.node.defaultChild as CfnResource).addMetadata('cfn-lint', { config: { ignore_checks: ['E3030'] } });
  Validations.of(lambda).acknowledge({
    id: 'AwsSolutions-L1',
    reason: 'The runtime is pinned to the newest version of Node that the bundles are tested on.',
  });
  return lambda;
}

/** The right to send the stack's own events to the account's default bus. */
export function grantAnnounce(lambda: Lambda): void {
  const bus = Stack.of(lambda).formatArn({ service: 'events', resource: 'event-bus', resourceName: 'default' });
  const conditions = { StringEquals: { 'events:source': EVENT_SOURCE } };
  lambda.addToRolePolicy(new PolicyStatement({ actions: ['events:PutEvents'], resources: [bus], conditions }));
}

function bucketStatements(bucket: IBucket, { read, write = [], stream = [], remove = [] }: Access): PolicyStatement[] {
  const onObjects = (action: string, patterns: string[]): PolicyStatement[] =>
    patterns.length === 0
      ? []
      : [new PolicyStatement({ actions: [action], resources: patterns.map((key) => bucket.arnForObjects(key)) })];
  const usersFiles = read.filter((pattern) => /^(uploads|batches)\//.test(pattern));
  return [
    ...onObjects('s3:GetObject', read),
    ...onObjects('s3:GetObjectVersion', usersFiles),
    ...onObjects('s3:PutObject', [...write, ...stream]),
    ...onObjects('s3:AbortMultipartUpload', stream),
    ...onObjects('s3:DeleteObject', remove),
    // Without the right to list, a missing key is a 403. AWS does not document whether that check has a prefix.
    new PolicyStatement({
      actions: ['s3:ListBucket'],
      resources: [bucket.bucketArn],
      conditions: { StringLikeIfExists: { 's3:prefix': [...new Set([...read, ...remove])] } },
    }),
  ];
}
