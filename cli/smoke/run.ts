import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isInputError } from '../../shared/core/errors.ts';
import { counted, printable } from '../../shared/text/messages.ts';
import type { JsonOptions, ThreadOptions } from '../options.ts';
import { printResult } from '../terminal.ts';
import { findDeployment, type Whereabouts } from './deployment.ts';
import { type Step, smokeSteps } from './steps.ts';

interface SmokeOptions extends Whereabouts, ThreadOptions, JsonOptions {
  minutes: number;
}

interface StepResult {
  step: string;
  passed: boolean;
  detail: string;
}

function whyItFailed(error: Error, timedOut: boolean, minutes: number): string {
  if (!timedOut) return error.message;
  const advice = "Other files may be ahead of it: see the stack's dashboard and alarms, or raise --minutes.";
  return `It had not ended after ${counted(minutes, 'minute')}. ${advice}`;
}

export async function run(options: SmokeOptions): Promise<void> {
  const { minutes, threads } = options;
  const results: StepResult[] = [];

  async function take([step, perform]: Step): Promise<void> {
    const signal = AbortSignal.timeout(minutes * 60_000);
    try {
      const detail = await perform(signal);
      results.push({ step, passed: true, detail });
      console.error(`ok  ${step}: ${printable(detail)}`);
    } catch (error) {
      const detail = whyItFailed(error as Error, signal.aborted, minutes);
      results.push({ step, passed: false, detail });
      const failure = new Error(`The step "${step}" failed. ${detail}`);
      throw isInputError(error) ? Object.assign(error, { message: failure.message }) : failure;
    }
  }

  const folder = await mkdtemp(join(tmpdir(), 'strokecast-smoke-'));
  let steps: Step[] = [];
  async function findStack(): Promise<string> {
    const deployment = await findDeployment(options);
    steps = smokeSteps(deployment, folder, threads);
    return `s3://${deployment.bucket} and ${deployment.api}`;
  }

  try {
    await take(['Find the stack', findStack]);
    for (const step of steps) await take(step);
  } finally {
    await rm(folder, { recursive: true, force: true });
    const passed = results.every((result) => result.passed);
    printResult(options, { passed, steps: results }, () => (passed ? 'The stack works.\n' : ''));
  }
}
