import { Duration, RemovalPolicy, Validations } from 'aws-cdk-lib';
import {
  AccessLogField,
  AccessLogFormat,
  AuthorizationType,
  CognitoUserPoolsAuthorizer,
  EndpointType,
  LambdaIntegration,
  LogGroupLogDestination,
  type MethodOptions,
  RestApi,
} from 'aws-cdk-lib/aws-apigateway';
import type { IFunction } from 'aws-cdk-lib/aws-lambda';
import { Construct } from 'constructs';
import { addGatewayProblems } from './gateway-problems.ts';
import { createHandler, createLogGroup, type PartProps } from './handler.ts';
import type { StrokecastProps } from './options.ts';

/** Who asked for what, and how it went. Patients' values are in bodies, which are never logged. */
const ACCESS_LOG = {
  requestId: AccessLogField.contextRequestId(),
  time: AccessLogField.contextRequestTime(),
  address: AccessLogField.contextIdentitySourceIp(),
  caller: AccessLogField.contextIdentityUserArn(),
  user: AccessLogField.contextAuthorizerClaims('sub'),
  method: AccessLogField.contextHttpMethod(),
  path: AccessLogField.contextPath(),
  status: AccessLogField.contextStatus(),
  milliseconds: AccessLogField.contextResponseLatency(),
  // A call that never reached the function, such as one that Lambda throttled, is explained only here.
  gatewayError: AccessLogField.contextErrorResponseType(),
  lambdaStatus: '$context.integration.integrationStatus',
  integrationError: AccessLogField.contextIntegrationErrorMessage(),
};

export interface Serving {
  api: RestApi;
  inference: IFunction;
}

function authorisation(scope: Construct, { userPool, scopes }: StrokecastProps): MethodOptions {
  if (!userPool) return { authorizationType: AuthorizationType.IAM };
  return {
    authorizationType: AuthorizationType.COGNITO,
    authorizer: new CognitoUserPoolsAuthorizer(scope, 'Authorizer', { cognitoUserPools: [userPool] }),
    authorizationScopes: scopes,
  };
}

/** The HTTP application behind a regional REST API. */
export function createApi(parent: Construct, part: PartProps): Serving {
  const scope = new Construct(parent, 'Serving');
  const inference = createHandler(scope, 'Inference', part, {
    bundle: 'inference',
    module: 'inference',
    description: 'Scores patients with the served models',
    memorySize: part.inferenceMemory,
    timeout: Duration.seconds(29),
    access: { read: ['models/*', 'runs/*'] },
    environment: { STROKECAST_AUTHORISATION: part.userPool ? 'cognito' : 'iam' },
  });

  const { rateLimit, burstLimit } = part.throttle ?? { rateLimit: 50, burstLimit: 100 };
  const loggingRole = part.apiLoggingRole ?? true;
  const api = new RestApi(scope, 'Api', {
    // API Gateway files its metrics under the name.
    restApiName: part.serviceName,
    endpointTypes: [EndpointType.REGIONAL],
    cloudWatchRole: loggingRole,
    // Other APIs in the account come to depend on the role.
    cloudWatchRoleRemovalPolicy: loggingRole ? RemovalPolicy.RETAIN : undefined,
    deployOptions: {
      throttlingRateLimit: rateLimit,
      throttlingBurstLimit: burstLimit,
      // Anyone can call it, so it must not be able to use up the account's Lambdas.
      methodOptions: { '/health/GET': { throttlingRateLimit: 2, throttlingBurstLimit: 2 } },
      accessLogDestination: new LogGroupLogDestination(createLogGroup(scope, 'AccessLogs', part)),
      accessLogFormat: AccessLogFormat.custom(JSON.stringify(ACCESS_LOG)),
    },
  });
  api.node.tryRemoveChild('Endpoint');

  const integration = new LambdaIntegration(inference, { allowTestInvoke: false });
  const guarded = api.root.addResource('{proxy+}').addMethod('ANY', integration, authorisation(scope, part));
  const health = api.root.addResource('health').addMethod('GET', integration);

  addGatewayProblems(api);

  Validations.of(api).acknowledge(
    { id: 'AwsSolutions-APIG2', reason: "The application checks each request against the served model's fields." },
    { id: 'AwsSolutions-APIG3', reason: 'A web ACL has a monthly price; owners attach theirs to the exposed stage.' },
    { id: 'AwsSolutions-APIG6', reason: "Access logs are on. Execution logs can be made to hold patients' values." },
    { id: 'AwsSolutions-IAM4', reason: "API Gateway requires AWS's managed policy on the role that writes its logs." },
  );
  Validations.of(health).acknowledge(
    { id: 'AwsSolutions-APIG4', reason: 'Liveness is open, is throttled on its own and reads nothing.' },
    { id: 'AwsSolutions-COG4', reason: 'Liveness is open, is throttled on its own and reads nothing.' },
  );
  if (!part.userPool) {
    Validations.of(guarded).acknowledge({ id: 'AwsSolutions-COG4', reason: 'Callers sign with IAM credentials.' });
  }
  return { api, inference };
}
