// Loads the benchmark's own server on loopback for a fixed time, and prints a `Load` as JSON.
import { readFileSync } from 'node:fs';
import { Agent, request } from 'node:http';
import { quantile } from '../../shared/core/numbers.ts';

export interface LoadJob {
  port: number;
  /** A JSON file. */
  patients: string;
  connections: number;
  seconds: number;
  /** If not 0, one more connection asks for explanations of this many patients, again and again. */
  explained: number;
}

export interface Load {
  perSecond: number;
  /** Milliseconds. */
  median: number;
  p99: number;
  longest: number;
  /** The median for an explained batch; `null` without one. */
  batch: number | null;
}

const job: LoadJob = JSON.parse(process.argv[2]);
const patients: object[] = JSON.parse(readFileSync(job.patients, 'utf8'));
const ADDRESS = { host: '127.0.0.1', port: job.port, method: 'POST', path: '/v1/models/default/predictions' };
const SILENCE_MS = 30_000;

function post(body: Buffer, agent: Agent): Promise<void> {
  return new Promise((resolve, reject) => {
    const headers = { 'content-type': 'application/json', 'content-length': body.length };
    const sent = request({ ...ADDRESS, agent, headers, timeout: SILENCE_MS }, (response) => {
      // A refusal is quicker than a prediction, so none may count.
      if (response.statusCode !== 200) reject(new Error(`The server answered ${response.statusCode}.`));
      response.on('end', resolve).on('error', reject).resume();
    });
    sent.on('timeout', () => sent.destroy(new Error('The server did not answer.')));
    sent.on('error', reject).end(body);
  });
}

/** One connection, which sends its next request as soon as it has an answer. Returns each one's milliseconds. */
async function keepAsking(bodies: Buffer[], first: number, until: number): Promise<number[]> {
  const agent = new Agent({ keepAlive: true, maxSockets: 1 });
  const waits: number[] = [];
  for (let sent = performance.now(); sent < until; sent = performance.now()) {
    await post(bodies[(first + waits.length) % bodies.length], agent);
    waits.push(performance.now() - sent);
  }
  agent.destroy();
  return waits;
}

const encode = (body: object): Buffer => Buffer.from(JSON.stringify(body));
const singles = patients.map((patient) => encode({ patients: [patient] }));
const batch = encode({ patients: patients.slice(0, job.explained), explain: true });

async function applyLoad(seconds: number): Promise<Load> {
  const start = performance.now();
  const until = start + 1000 * seconds;
  const batches = job.explained > 0 ? keepAsking([batch], 0, until) : [];
  const connections = Array.from({ length: job.connections }, (_, index) => keepAsking(singles, 61 * index, until));
  const waits = Float64Array.from((await Promise.all(connections)).flat()).sort();
  const perSecond = (1000 * waits.length) / (performance.now() - start);
  const [median, p99, longest] = [0.5, 0.99, 1].map((share) => quantile(waits, share));
  return { perSecond, median, p99, longest, batch: quantile(Float64Array.from(await batches).sort(), 0.5) };
}

// The first pass warms both processes up.
await applyLoad(job.seconds / 3);
console.log(JSON.stringify(await applyLoad(job.seconds)));
