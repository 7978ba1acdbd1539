import { fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { peakMegabytes } from '../../../bench/harness/memory.ts';
import { REGION } from './template.ts';

const RUNTIME = fileURLToPath(new URL('runtime.mjs', import.meta.url));
/** A new account's quota. */
const ACCOUNT_CONCURRENCY = 10;

/** Runs the template's functions from their bundles. Each goes by its module's name, such as `starter`. */
export function createLambdaHost(template, endpoint) {
  const functions = new Map(template.ofType('Lambda::Function').map((each) => [each.Handler.split('.')[0], each]));
  const idle = new Map([...functions.keys()].map((name) => [name, []]));
  const instances = new Set();
  let running = 0;
  let training = 0;

  function coldStart(name) {
    const lambda = functions.get(name);
    const env = {
      ...lambda.Environment.Variables,
      AWS_ENDPOINT_URL: endpoint,
      AWS_REGION: REGION,
      AWS_EC2_METADATA_DISABLED: 'true',
      // The gateway tells the functions apart by this.
      AWS_ACCESS_KEY_ID: name,
      AWS_SECRET_ACCESS_KEY: 'test',
      AWS_LAMBDA_FUNCTION_NAME: lambda.ref,
      AWS_LAMBDA_FUNCTION_MEMORY_SIZE: String(lambda.MemorySize),
    };
    // Lambda, too, fits Node's heap to the function's memory.
    const execArgv = [`--max-old-space-size=${Math.round(0.9 * lambda.MemorySize)}`];
    const instance = fork(RUNTIME, [template.bundleOf(lambda)], { env, execArgv, silent: true });
    for (const output of [instance.stdout, instance.stderr]) output.on('data', (text) => host.logs.push(String(text)));
    instances.add(instance);
    return instance;
  }

  async function run(name, event) {
    const instance = idle.get(name).pop() ?? coldStart(name);
    const { Timeout } = functions.get(name);
    instance.send({ event, timeoutMs: Timeout * 1000 });
    const answered = new AbortController();
    const crash = [{ error: { errorType: 'Runtime.ExitError', errorMessage: 'Runtime exited' }, cpuSeconds: 0 }];
    const [outcome] = await Promise.race([
      once(instance, 'message', answered),
      once(instance, 'exit', answered).then(() => crash),
    ]);
    answered.abort();
    if (instance.connected) idle.get(name).push(instance);
    const megabytes = instance.connected ? peakMegabytes(instance.pid) : Number.NaN;
    host.invocations.push({ name, cpuSeconds: outcome.cpuSeconds, megabytes });
    return outcome;
  }

  const host = {
    functions,
    logs: [],
    invocations: [],
    throttled: [],
    /** The most functions other than inference that ran at once. */
    peakTraining: 0,
    /** By name: `(event, run) => outcome`, in place of the plain `run()`. */
    interceptors: new Map(),
    nameOf: (arn) => [...functions].find(([, lambda]) => lambda.arn === arn || lambda.ref === arn)[0],

    /** Gives `{ result }`, `{ error }` or `{ throttled: true }`. */
    async invoke(name, event) {
      if (running >= ACCOUNT_CONCURRENCY) {
        host.throttled.push(name);
        return { throttled: true };
      }
      running++;
      if (name !== 'inference') host.peakTraining = Math.max(host.peakTraining, ++training);
      try {
        const plain = () => run(name, event);
        return await (host.interceptors.get(name)?.(event, plain) ?? plain());
      } finally {
        running--;
        if (name !== 'inference') training--;
      }
    },
    /** The function's next invocation is a cold start. */
    recycle(name) {
      for (const instance of idle.get(name).splice(0)) instance.kill();
    },
    /** The lines that the functions have logged as JSON. */
    jsonLogs: () =>
      host.logs
        .join('')
        .split('\n')
        .filter((line) => line.startsWith('{'))
        .map((line) => JSON.parse(line)),
    stop() {
      for (const instance of instances) instance.kill();
    },
  };
  return host;
}
