import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { apiGatewayEvent } from '../../../bench/api-gateway-event.ts';
import { startGateway } from './gateway.ts';
import { createLambdaHost } from './lambda-host.ts';
import { startMoto } from './moto.ts';
import { poll, provision, subscribe } from './provision.ts';
import { synthesise } from './template.ts';

/** The synthesised stack on moto. What moto lacks is played here: Lambda, its triggers, IAM and API Gateway. */
export async function deployOnMoto(folder, signal, context) {
  const template = synthesise(folder, context);
  const gateway = await startGateway(template);
  const moto = await startMoto(gateway.url);
  const lambdas = createLambdaHost(template, gateway.url);
  Object.assign(gateway, { emulator: moto.url, lambdas });
  signal.addEventListener('abort', () => {
    for (const part of [lambdas, gateway, moto]) part.stop();
  });
  process.env.AWS_ENDPOINT_URL = moto.url;
  const { bucket, queueUrls } = await provision(template);

  for (const mapping of template.ofType('Lambda::EventSourceMapping')) {
    async function deliver(messages) {
      const Records = messages.map(({ MessageId, Body }) => ({ messageId: MessageId, body: Body }));
      const { result, error, throttled } = await lambdas.invoke(lambdas.nameOf(mapping.FunctionName), { Records });
      if (error || throttled) return Records.map(({ messageId }) => messageId);
      return result?.batchItemFailures.map(({ itemIdentifier }) => itemIdentifier);
    }
    for (let poller = 0; poller < mapping.ScalingConfig.MaximumConcurrency; poller++) {
      poll(queueUrls.get(mapping.EventSourceArn), signal, deliver, mapping.BatchSize);
    }
  }

  const rules = template.ofType('Events::Rule');
  const fire = ({ Targets: [{ Arn }] }, event) => lambdas.invoke(lambdas.nameOf(Arn), event);
  for (const rule of rules.filter(({ EventPattern }) => EventPattern)) {
    await subscribe(rule.id, rule.EventPattern, signal, (event) => fire(rule, event));
  }

  const [{ arn: workflow }] = template.ofType('StepFunctions::StateMachine');
  return {
    template,
    bucket,
    workflow,
    lambdas,
    gateway,
    /** The scheduled rule, fired now. */
    sweep: () =>
      fire(
        rules.find(({ ScheduleExpression }) => ScheduleExpression),
        { source: 'aws.events', detail: {} },
      ),
    sendStatusEvent(name, status) {
      const Detail = JSON.stringify({ stateMachineArn: workflow, name, status });
      const entry = { Source: 'aws.states', DetailType: 'Step Functions Execution Status Change', Detail };
      return new EventBridgeClient().send(new PutEventsCommand({ Entries: [entry] }));
    },
    async request(method, path, body) {
      const { result, error, throttled } = await lambdas.invoke('inference', apiGatewayEvent(method, path, body));
      if (!result) return new Response(JSON.stringify({ error, throttled }), { status: 502 });
      const content = Buffer.from(result.body, result.isBase64Encoded ? 'base64' : 'utf8');
      return new Response(content, { status: result.statusCode });
    },
  };
}
