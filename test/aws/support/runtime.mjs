// Stands in for Lambda's Node runtime: one process is one instance of one function.
import { pathToFileURL } from 'node:url';

const loading = import(pathToFileURL(process.argv[2]).href);
let cpuBefore = 0;

process.on('disconnect', () => process.exit());
process.on('message', async ({ event, timeoutMs }) => {
  const deadline = Date.now() + timeoutMs;
  const context = { getRemainingTimeInMillis: () => deadline - Date.now() };
  const outcome = await loading
    .then(({ handler }) => handler(event, context))
    .then(
      (result) => ({ result: result ?? null }),
      (error) => ({ error: { errorType: error.name, errorMessage: error.message, trace: error.stack?.split('\n') } }),
    );
  const { user, system } = process.cpuUsage();
  const cpu = (user + system) / 1e6;
  process.send({ ...outcome, cpuSeconds: cpu - cpuBefore });
  cpuBefore = cpu;
});
