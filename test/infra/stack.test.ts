import validateStatesLanguage from 'asl-validator';
import { App, Duration, Stack } from 'aws-cdk-lib';
import { Match, Template } from 'aws-cdk-lib/assertions';
import { UserPool } from 'aws-cdk-lib/aws-cognito';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Key } from 'aws-cdk-lib/aws-kms';
import { Bucket } from 'aws-cdk-lib/aws-s3';
import { describe, expect, it } from 'vitest';
import { Strokecast } from '../../dist/infra/index.js';
import { addStack } from '../../infra/stack.ts';
import { isAllowed, statementsOf } from '../aws/support/iam.ts';
import { ACCOUNT, REGION, resolveTemplate, synthesise } from '../aws/support/template.ts';
import { scratchFolders } from '../support/cli.ts';

const folder = scratchFolders();
const RISKS = 'scores/a/b.csv/1/risks.csv';

describe('the default stack', () => {
  // Synthesis fails on any finding of cdk-nag that has no reason.
  const template = synthesise(folder());
  const bucket = template.ofType('S3::Bucket').find(({ ref }) => ref === template.outputs.BucketName.Value);
  const functions = template.ofType('Lambda::Function');
  const definition = JSON.parse(template.ofType('StepFunctions::StateMachine')[0].DefinitionString);
  const named = (name) => functions.find(({ Handler }) => Handler === `${name}.handler`);
  const whoMay = (action, key) =>
    functions
      .filter(({ Role }) => isAllowed(template, Role, { action, resource: `${bucket.arn}/${key}` }))
      .map(({ Handler }) => Handler.split('.')[0])
      .sort();

  it('keeps its bucket private, encrypted, versioned and TLS-only, beyond the life of the stack', () => {
    expect(Object.values(bucket.PublicAccessBlockConfiguration)).toEqual([true, true, true, true]);
    expect(bucket.BucketEncryption.ServerSideEncryptionConfiguration).toHaveLength(1);
    expect(bucket.VersioningConfiguration.Status).toBe('Enabled');
    expect(bucket.deletionPolicy).toBe('Retain');
    const policy = template.ofType('S3::BucketPolicy').find(({ Bucket }) => Bucket === bucket.ref);
    expect(policy.PolicyDocument.Statement).toContainEqual(
      expect.objectContaining({ Effect: 'Deny', Condition: { Bool: { 'aws:SecureTransport': 'false' } } }),
    );
  });

  it('expires scratch data, old versions included, and nothing that a user needs', () => {
    const { Rules } = bucket.LifecycleConfiguration;
    expect(Rules.find(({ Prefix }) => Prefix === 'work/')).toMatchObject({
      ExpirationInDays: 7,
      NoncurrentVersionExpiration: { NoncurrentDays: 1 },
      AbortIncompleteMultipartUpload: { DaysAfterInitiation: 1 },
    });
    expect(Rules.filter((rule) => rule.ExpirationInDays).map(({ Prefix }) => Prefix)).toEqual([
      'work/',
      'queue/turns/',
      'batches/',
      'scores/',
    ]);
  });

  it.each(['uploads/', 'batches/'])('drops a file that is deleted from %s, once no run can wait for it', (prefix) => {
    const rule = (wanted) => bucket.LifecycleConfiguration.Rules.find(({ Prefix }) => Prefix === wanted);
    expect(rule(prefix).NoncurrentVersionExpiration.NoncurrentDays).toBeGreaterThan(rule('work/').ExpirationInDays);
  });

  it('gives each function a role of its own, and no role a wildcard action or resource', () => {
    expect(new Set(functions.map(({ Role }) => Role)).size).toBe(functions.length);
    const roles = template.ofType('IAM::Role');
    const statements = roles.flatMap(({ arn }) => statementsOf(template, arn));
    expect(statements.length).toBeGreaterThan(functions.length);
    expect(statements.flatMap(({ Action }) => Action).filter((action) => !/^\w+:\w+$/.test(action))).toEqual([]);
    expect(statements.flatMap(({ Resource }) => Resource)).not.toContain('*');
    expect(roles.flatMap(({ ManagedPolicyArns = [] }) => ManagedPolicyArns)).toEqual([
      expect.stringMatching(/AmazonAPIGatewayPushToCloudWatchLogs$/),
    ]);
  });

  it("keeps patients' rows from inference", () => {
    for (const key of ['uploads/a/b.csv', 'work/1/cohort', 'private/a/1/fingerprints', 'batches/a/b.csv', RISKS]) {
      expect([...whoMay('s3:GetObject', key), ...whoMay('s3:GetObjectVersion', key)]).not.toContain('inference');
      const listing = { action: 's3:ListBucket', resource: bucket.arn, context: { 's3:prefix': key } };
      expect(isAllowed(template, named('inference').Role, listing)).toBe(false);
    }
    expect(whoMay('s3:GetObjectVersion', 'uploads/a/b.csv')).toEqual(['preprocess', 'starter']);
    expect(whoMay('s3:GetObject', 'models/a/log/000001.json')).toEqual(['batch', 'inference', 'promote']);
    expect(whoMay('s3:GetObjectVersion', 'batches/a/b.csv')).toEqual(['batch', 'starter']);
    expect([whoMay('s3:PutObject', RISKS), whoMay('s3:GetObject', RISKS)]).toEqual([['batch'], []]);
  });

  it('lets only Promote change what is served, and nothing delete it', () => {
    expect(whoMay('s3:PutObject', 'models/a/log/000001.json')).toEqual(['promote']);
    for (const key of ['models/a/log/000001.json', 'uploads/a/b.csv', 'runs/1/status.json']) {
      expect(whoMay('s3:DeleteObject', key)).toEqual([]);
    }
  });

  it('opens no route but /health, throttles, and logs no body', () => {
    const paths = new Map(template.ofType('ApiGateway::Resource').map(({ ref, PathPart }) => [ref, PathPart]));
    const methods = template.ofType('ApiGateway::Method');
    expect(methods.map((each) => [each.HttpMethod, paths.get(each.ResourceId), each.AuthorizationType])).toEqual([
      ['ANY', '{proxy+}', 'AWS_IAM'],
      ['GET', 'health', 'NONE'],
    ]);
    const [{ MethodSettings, AccessLogSetting }] = template.ofType('ApiGateway::Stage');
    expect(MethodSettings.map((each) => [each.DataTraceEnabled, each.ThrottlingRateLimit])).toEqual([
      [false, 50],
      [false, 2],
    ]);
    expect(AccessLogSetting.Format).not.toMatch(/\$input|body/i);
    expect(template.ofType('Logs::LogGroup').every(({ RetentionInDays }) => RetentionInDays === 365)).toBe(true);
  });

  it('fits a new account, and leaves three of its ten Lambdas to inference, or two during a batch', () => {
    expect(functions.some((each) => each.ReservedConcurrentExecutions || each.MemorySize > 3008)).toBe(false);
    const maps = Object.values(definition.States).filter(({ Type }) => Type === 'Map');
    const perRun = Math.max(...maps.map(({ MaxConcurrency }) => MaxConcurrency || 40));
    const runs = named('starter').Environment.Variables.STROKECAST_MAX_RUNS;
    const mappingOf = (name) =>
      template.ofType('Lambda::EventSourceMapping').find(({ FunctionName }) => FunctionName === named(name).ref);
    const starters = mappingOf('starter').ScalingConfig.MaximumConcurrency;
    const closers = 1;
    expect(runs * perRun + starters + closers).toBeLessThanOrEqual(7);
    expect(mappingOf('batch')).toMatchObject({ BatchSize: 1, EventSourceArn: expect.stringMatching(/\.fifo$/) });
  });

  it('deploys a valid state machine', () => {
    expect(validateStatesLanguage(definition).errors).toEqual([]);
  });

  it("gives the gateway's own errors a true status and a detail, and tells a throttled caller to retry", () => {
    const responses = template.ofType('ApiGateway::GatewayResponse');
    for (const { StatusCode, ResponseTemplates } of responses) {
      const problem = JSON.parse(
        ResponseTemplates['application/json'].replace('$context.error.messageString', '"Why"'),
      );
      const [status, title] = [Number(StatusCode), expect.any(String)];
      expect(problem).toEqual({ type: 'about:blank', title, status, detail: expect.any(String) });
    }
    const ofType = (type) => responses.find(({ ResponseType }) => ResponseType === type);
    const statuses = ['DEFAULT_4XX', 'INVALID_SIGNATURE', 'THROTTLED', 'DEFAULT_5XX'].map(
      (type) => ofType(type).StatusCode,
    );
    expect(statuses).toEqual(['400', '403', '429', '503']);
    expect(ofType('DEFAULT_5XX').ResponseParameters).toHaveProperty(['gatewayresponse.header.Retry-After']);
    expect(template.ofType('ApiGateway::Stage')[0].AccessLogSetting.Format).toContain(
      '$context.integrationErrorMessage',
    );
  });

  it('has one dashboard, whose own metrics are those that its functions publish', () => {
    const [dashboard, ...others] = template.ofType('CloudWatch::Dashboard');
    expect(others).toEqual([]);
    const shown = JSON.parse(dashboard.DashboardBody).widgets.flatMap(({ properties }) => properties.metrics);
    const service = named('inference').Environment.Variables.POWERTOOLS_SERVICE_NAME;
    expect(shown.map(([, name]) => name)).toEqual(
      expect.arrayContaining(['Count', 'Latency', 'Throttles', 'ExecutionsSucceeded']),
    );
    expect(shown).toContainEqual(['Strokecast', 'RunQueueAge', 'service', service, expect.anything()]);
    expect(shown.flatMap(([{ expression }]) => expression ?? [])).toEqual(
      ['Scored', 'Flagged', 'Refused', 'Imputed', 'OutOfRange'].map((name) =>
        expect.stringContaining(`service="${service}" MetricName="${name}"`),
      ),
    );
  });

  it('raises its alarms on plain metrics', () => {
    const alarms = template.ofType('CloudWatch::Alarm');
    expect(alarms.map(({ MetricName }) => MetricName)).toEqual([
      'ExecutionsFailed',
      'ExecutionsTimedOut',
      'ExecutionsAborted',
      'ApproximateNumberOfMessagesVisible',
      'Errors',
      '5XXError',
      'Throttles',
      'FailedBatches',
      'BatchesWithFindings',
      'ApproximateNumberOfMessagesVisible',
    ]);
    for (const { AlarmActions } of alarms) expect(AlarmActions).toEqual([template.outputs.AlarmTopicArn.Value]);
  });

  it('is under a cdk-nag that does object to a careless resource', () => {
    const app = new App({ outdir: folder() });
    new Bucket(addStack(app), 'Careless');
    expect(() => app.synth()).toThrow(/AwsSolutions-S1/);
  });
});

describe('the built construct, in another app', () => {
  const newStack = () => new Stack(new App({ outdir: folder() }), 'Other');

  it('takes its options', () => {
    const stack = newStack();
    const caller = new Role(stack, 'Caller', { assumedBy: new ServicePrincipal('ec2.amazonaws.com') });
    const strokecast = new Strokecast(stack, 'Risk', {
      userPool: new UserPool(stack, 'Pool'),
      encryptionKey: new Key(stack, 'Key'),
      maxRuns: 3,
      concurrency: 16,
      uploadRetention: Duration.days(90),
      apiLoggingRole: false,
    });
    strokecast.grantCall(caller);
    strokecast.onRunEnded('Ended');
    strokecast.onBatchEnded('Scored');
    const assertions = Template.fromStack(stack);
    const template = resolveTemplate(assertions.toJSON());

    assertions.hasResourceProperties('AWS::ApiGateway::Method', {
      HttpMethod: 'ANY',
      AuthorizationType: 'COGNITO_USER_POOLS',
    });
    assertions.hasResourceProperties('AWS::Lambda::Function', {
      Environment: { Variables: { STROKECAST_MAX_RUNS: '3' } },
    });
    assertions.hasResourceProperties('AWS::S3::Bucket', {
      LifecycleConfiguration: {
        Rules: Match.arrayWith([Match.objectLike({ Prefix: 'uploads/', ExpirationInDays: 90 })]),
      },
    });
    for (const type of ['Run Ended', 'Batch Ended']) {
      assertions.hasResourceProperties('AWS::Events::Rule', {
        EventPattern: { source: ['strokecast'], 'detail-type': [type] },
      });
    }
    assertions.resourceCountIs('AWS::ApiGateway::Account', 0);
    expect(template.ofType('StepFunctions::StateMachine')[0].DefinitionString).toContain('"MaxConcurrency":16');
    expect(template.ofType('S3::Bucket').some(({ AccessControl }) => AccessControl)).toBe(false);
    const [key] = template.ofType('KMS::Key');
    for (const { Role } of template.ofType('Lambda::Function')) {
      expect(isAllowed(template, Role, { action: 'kms:Decrypt', resource: key.arn })).toBe(true);
    }
    const [callerRole] = template.ofType('IAM::Role');
    expect(statementsOf(template, callerRole.arn)).toMatchObject([{ Action: 'execute-api:Invoke' }]);
  });

  describe('made twice in one stack', () => {
    const stack = newStack();
    const [first] = ['First', 'Second'].map((id) => new Strokecast(stack, id, { apiLoggingRole: false }));
    const caller = new Role(stack, 'Caller', { assumedBy: new ServicePrincipal('ec2.amazonaws.com') });
    first.grantCall(caller, 'clinic');
    const template = resolveTemplate(Template.fromStack(stack).toJSON());

    it('shares no alarmed metric', () => {
      const alarms = template.ofType('CloudWatch::Alarm');
      const metrics = alarms.map(({ MetricName, Dimensions }) => JSON.stringify([MetricName, Dimensions]));
      expect(new Set(metrics).size).toBe(alarms.length);
    });

    it('lets a caller use one model, and nothing else', () => {
      const [api] = template.ofType('ApiGateway::RestApi');
      const [stage] = template.ofType('ApiGateway::Stage');
      const may = (route) =>
        isAllowed(template, template.ofType('IAM::Role').at(-1).arn, {
          action: 'execute-api:Invoke',
          resource: `arn:aws:execute-api:${REGION}:${ACCOUNT}:${api.ref}/${stage.ref}/${route}`,
        });
      const own = ['POST/v1/models/clinic/predictions', 'GET/v1/models/clinic', 'GET/v1/models/clinic/report'];
      const others = [
        'POST/v1/models/clinic2/predictions',
        'GET/v1/models/clinic/../ward',
        'GET/v1/runs',
        'GET/openapi.json',
      ];
      expect([...own, ...others].filter(may)).toEqual(own);
      expect(() => first.grantCall(caller, '*')).toThrow(/cannot be a model's name/);
    });
  });

  it.each([
    [{ maxRuns: 0 }, /maxRuns is 0/],
    [{ concurrency: 41 }, /from 1 to 40/],
    [{ runTimeout: Duration.days(8) }, /at most 7 days/],
    [{ scopes: ['risk'] }, /need a userPool/],
  ])('refuses %j', (props, message) => {
    expect(() => new Strokecast(newStack(), 'Risk', props)).toThrow(message);
  });
});
