import { randomUUID } from 'node:crypto';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Papa from 'papaparse';
import { loadModel } from '../../library/index.ts';
import { type BatchStatus, batchKeys, hasEnded } from '../../shared/batch/status.ts';
import { createSample, sampleCsv } from '../../shared/sample/sample.ts';
import { keys } from '../../shared/store/keys.ts';
import { createS3Store } from '../../shared/store/s3.ts';
import { readJson } from '../../shared/store/store.ts';
import { trainLocally } from '../runner/train-locally.ts';
import { trainInCloud } from '../train/in-cloud.ts';
import type { Deployment } from './deployment.ts';

/** Resolves with what it saw, or throws why it failed. */
export type Step = [name: string, run: (signal: AbortSignal) => Promise<string>];

interface Answer {
  version: string;
  risks: number[];
}

const COHORT = { rows: 1000, logOddsShift: 1.5 };
const CALLERS = { ...COHORT, rows: 20, seed: 2 };
/** Every stage runs, but briefly. */
const SETTINGS = { folds: 2, repeats: 1, search: { iterations: 2 } };
const POLL_MS = 1000;
/** Another processor may round differently and so train another version, whose risks are close but not equal. */
const MAX_GAP = { sameVersion: 1e-6, otherVersion: 0.02 };

const REMEDIES: Record<number, string> = {
  401: "With a user pool, put a user's token in STROKECAST_TOKEN.",
  403: 'Your identity needs execute-api:Invoke on this API, and the address must end in its stage.',
  404: 'Check that the API and the bucket are of the same stack.',
};

async function bodyOf(response: Response): Promise<string> {
  const body = await response.text();
  if (response.ok) return body;
  const remedy = REMEDIES[response.status] ?? "Read the API's access log, and the inference function's.";
  throw new Error(`The API answered ${response.status}: ${body.slice(0, 300)} ${remedy}`);
}

function compare(answer: Answer, expected: Answer, source: string): string {
  const isSameVersion = answer.version === expected.version;
  const gap = Math.max(...expected.risks.map((risk, at) => Math.abs(risk - (answer.risks[at] ?? Number.NaN))));
  const versions = isSameVersion ? 'the same version' : `version ${answer.version} against ${expected.version}`;
  const risks = gap === 0 ? 'the same risks as' : `risks up to ${gap.toPrecision(2)} from those of`;
  const seen = `${versions}, and ${risks} ${source}`;
  if (gap <= (isSameVersion ? MAX_GAP.sameVersion : MAX_GAP.otherVersion)) return seen;
  throw new Error(`The risks differ: ${seen}. Check that this release of strokecast is the one that is deployed.`);
}

/** In order: each step uses what the earlier ones left. `folder` is for scratch files. */
export function smokeSteps(deployment: Deployment, folder: string, threads: number): Step[] {
  const { bucket, s3, call, isEmulated } = deployment;
  const store = createS3Store(bucket, s3);
  const name = `smoke-${randomUUID().slice(0, 8)}`;
  const file = join(folder, 'sample.csv');
  const { patients } = createSample(CALLERS);
  const route = `v1/models/${name}/predictions`;
  let served: Answer;

  async function checkHealth(signal: AbortSignal): Promise<string> {
    await bodyOf(await call('health', { signed: false, signal }));
    return 'it is up';
  }

  async function trainOnUpload(signal: AbortSignal): Promise<string> {
    await writeFile(file, sampleCsv(COHORT));
    const summary = await trainInCloud({ file, store: `s3://${bucket}`, name, settings: SETTINGS, signal });
    const reasons = summary.heldBack.map(({ message }) => message).join(' ');
    if (!summary.promoted) throw new Error(`The model was held back. ${reasons}`);
    return `the model "${name}" serves version ${summary.version}`;
  }

  async function callSigned(signal: AbortSignal): Promise<string> {
    const { version, predictions } = JSON.parse(await bodyOf(await call(route, { body: { patients }, signal })));
    served = { version, risks: predictions.map(({ risk }: { risk: number }) => risk) };
    return `${served.risks.length} patients were scored`;
  }

  async function callUnsigned(signal: AbortSignal): Promise<string> {
    const { status } = await call(route, { body: { patients }, signed: false, signal });
    if (status === 401 || status === 403) return `it was refused with ${status}`;
    throw new Error(`The API answered ${status}, where it should refuse. Deploy again to restore its authorisation.`);
  }

  async function compareWithLocal(signal: AbortSignal): Promise<string> {
    const { paths } = await trainLocally({ table: file, store: folder, name, settings: SETTINGS, threads, signal });
    const { version, predict } = await loadModel(paths.model);
    return compare(served, { version, risks: predict(patients).map(({ risk }) => risk as number) }, 'this machine');
  }

  async function endedBatch(signal: AbortSignal): Promise<BatchStatus> {
    for (;;) {
      const key = (await store.list(keys.scores(name, 'list.csv'))).find((each) => each.endsWith('/status.json'));
      const status = key && (await readJson<BatchStatus>(store, key));
      if (status && hasEnded(status)) return status;
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  async function scoreBatch(signal: AbortSignal): Promise<string> {
    await store.write(keys.batch(name, 'list.csv'), sampleCsv(CALLERS));
    const status = await endedBatch(signal);
    if (status.cause) throw new Error(status.cause.message);
    const csv = new TextDecoder().decode(await store.read(batchKeys(status).risks));
    const risks = Papa.parse<{ risk: string }>(csv, { header: true }).data.map(({ risk }) => Number(risk));
    return compare({ version: status.version as string, risks }, served, 'the API');
  }

  const unsigned: Step = ['Call without a signature', callUnsigned];
  return [
    ['Reach the API', checkHealth],
    ['Train on an upload', trainOnUpload],
    ['Make a signed call', callSigned],
    ...(isEmulated ? [] : [unsigned]),
    ['Compare with a local run', compareWithLocal],
    ['Score a batch', scoreBatch],
  ];
}
