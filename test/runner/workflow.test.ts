import validate from 'asl-validator';
import { describe, expect, test } from 'vitest';
import { executeWorkflow } from '../../cli/runner/interpreter.ts';
import committed from '../../infra/workflow.asl.json' with { type: 'json' };
import { renderWorkflow } from '../../scripts/render-workflow.ts';
import { InputError } from '../../shared/core/errors.ts';
import { checkWorkflowLimits } from '../../shared/run/history-limit.ts';
import { STAGES } from '../../shared/run/stages.ts';
import { parseSettings } from '../../shared/settings/settings.ts';

const tasksOf = ({ States }) =>
  Object.entries(States).flatMap(([name, state]) => {
    if (state.ItemProcessor) return tasksOf(state.ItemProcessor);
    return state.Type === 'Task' ? [{ name, ...state }] : [];
  });

describe('the definition', () => {
  test('is committed as CDK renders it (npm run workflow)', () => {
    expect(committed).toEqual(renderWorkflow());
  });

  test('is valid States Language', () => {
    expect(validate(committed).errorsText()).toBe('');
  });

  test('has one task for each stage', () => {
    const names = tasksOf(committed).map(({ name }) => name);
    expect(names.sort()).toEqual([...STAGES].sort());
  });

  test('retries throttling and service errors with jitter, and never bad input', () => {
    for (const { Retry } of tasksOf(committed)) {
      const retrierOf = (error) => Retry.find(({ ErrorEquals }) => ErrorEquals.includes(error));
      expect(retrierOf('InputError').MaxAttempts).toBe(0);
      for (const error of ['Lambda.TooManyRequestsException', 'Lambda.ServiceException', 'States.ALL']) {
        expect(retrierOf(error).JitterStrategy).toBe('FULL');
        expect(retrierOf(error).MaxAttempts).toBeGreaterThan(1);
      }
    }
  });
});

/** Runs the definition on stages that only say what comes next: two folds, two rounds of two batches, three members. */
function execute({ before = () => {}, concurrency = 1, signal = undefined } = {}) {
  const calls = [];
  async function perform(stage, { runId, failure, ...position }) {
    calls.push([stage, ...Object.values(position)].join(' '));
    await before(stage, position, calls, failure);
    if (stage === 'preprocess') return { runId, folds: [0, 1], search: { next: 0 } };
    if (stage !== 'step') return undefined;
    const { round } = position;
    return { round, next: round + 1, finished: round === 2, batches: round === 2 ? [] : [0, 1], members: [0, 1, 2] };
  }
  return { calls, done: executeWorkflow({ runId: 'run', concurrency, perform, signal }) };
}

describe('an execution', () => {
  test('goes through the stages in order', async () => {
    const { calls, done } = execute();
    await done;
    expect(calls.join(', ')).toBe(
      'preprocess, prepare 0, resample 0, prepare 1, resample 1, step 0, fitness 0 0, fitness 0 1, step 1, ' +
        'fitness 1 0, fitness 1 1, step 2, train 0, train 1, train 2, combine 0, combine 1, evaluate, report, promote',
    );
  });

  test('runs as many items at once as it is told', async () => {
    let [running, most] = [0, 0];
    async function before() {
      most = Math.max(most, ++running);
      await new Promise(setImmediate);
      running--;
    }
    await execute({ before, concurrency: 2 }).done;
    expect(most).toBe(2);
  });

  test('repeats a stage that fails once', async () => {
    const { calls, done } = execute({
      before(_stage, _position, calls) {
        if (calls.indexOf('train 1') === calls.length - 1) throw new Error('a passing fault');
      },
    });
    await done;
    expect(calls.filter((call) => call === 'train 1')).toHaveLength(2);
    expect(calls.at(-1)).toBe('promote');
  });

  test.each(STAGES.slice(0, -1))('records a lasting failure of %s, and goes no further', async (failing) => {
    const error = new InputError('refused');
    let recorded = {};
    const { calls, done } = execute({
      before(stage, _position, _calls, failure) {
        if (stage === failing) throw error;
        recorded = failure;
      },
    });
    await expect(done).rejects.toBe(error);
    expect(recorded).toEqual({ Error: 'InputError', Cause: 'refused' });
    expect(calls.slice(-2).map((call) => call.split(' ')[0])).toEqual([failing, 'record-failure']);
    expect(new Set(calls).size).toBe(calls.length);
  });

  test('stops with the reason of its signal', async () => {
    const stop = new AbortController();
    const before = (stage) => stage === 'fitness' && new Promise(() => stop.abort('enough'));
    const { calls, done } = execute({ before, signal: stop.signal });
    await expect(done).rejects.toBe('enough');
    expect(calls.at(-1)).toBe('fitness 0 0');
  });
});

test('settings that could overflow the history are refused, and the largest sensible ones are not', () => {
  const largest = parseSettings({ folds: 10, search: { iterations: 100 } });
  expect(() => checkWorkflowLimits(largest)).not.toThrow();
  expect(() => checkWorkflowLimits({ ...largest, members: Array(100).fill('forest') })).toThrow(/history events/);
});
