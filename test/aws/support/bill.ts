/** List prices in us-east-1, in dollars, with no free tier. */
const PRICES = {
  transition: 0.025 / 1000,
  invocation: 0.2 / 1e6,
  armGigabyteSecond: 0.0000133334,
  s3Write: 0.005 / 1000,
  s3Read: 0.0004 / 1000,
};
/** Lambda bills elapsed time, which an emulator cannot give. Both allowances are meant to be generous. */
const LAMBDA_SECONDS_PER_CPU_SECOND = 3;
const SECONDS_PER_REQUEST = 0.05;

/** The default size of each function, in MB. Those not named are stages. */
const MEGABYTES = { starter: 512, closer: 512, inference: 1769, batch: 1769 };
const gigabytesOf = (name) => (MEGABYTES[name] ?? 3008) / 1024;

const total = (items, amount) => items.reduce((sum, item) => sum + amount(item), 0);

/** What a run or a batch used, and what that costs. */
export function billFor({ history, invocations, calls }) {
  const count = (...actions) => calls.filter(({ action }) => actions.includes(action)).length;
  const states = history.flatMap((event) => Object.values(event).flatMap((part) => [part?.input, part?.output]));
  const used = {
    historyEvents: history.length,
    largestStateBytes: Math.max(0, ...states.map((state) => Buffer.byteLength(state ?? ''))),
    // The start and the end count too.
    transitions: history.filter(({ type }) => /StateEntered$|^Execution/.test(type)).length,
    invocations: invocations.length,
    // A listing is priced as a write, and so here is a batch of deletions.
    s3Writes: count('s3:PutObject', 's3:ListBucket', 's3:DeleteObject'),
    s3Reads: count('s3:GetObject', 's3:GetObjectVersion'),
    cpuSeconds: total(invocations, ({ cpuSeconds }) => cpuSeconds),
    peakMegabytes: Math.max(...invocations.map(({ megabytes }) => megabytes)),
  };
  const gigabyteSeconds =
    total(invocations, ({ name, cpuSeconds }) => gigabytesOf(name) * cpuSeconds * LAMBDA_SECONDS_PER_CPU_SECOND) +
    total(calls, ({ caller }) => gigabytesOf(caller) * SECONDS_PER_REQUEST);
  const dollars = {
    stepFunctions: used.transitions * PRICES.transition,
    lambda: used.invocations * PRICES.invocation + gigabyteSeconds * PRICES.armGigabyteSecond,
    s3: used.s3Writes * PRICES.s3Write + used.s3Reads * PRICES.s3Read,
  };
  return { ...used, ...dollars, dollars: total(Object.values(dollars), Number) };
}
