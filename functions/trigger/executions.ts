import { DescribeExecutionCommand, type ExecutionStatus, SFNClient, StartExecutionCommand } from '@aws-sdk/client-sfn';
import { logger, store } from '../deployment.ts';
import { openRunQueue } from './run-queue.ts';

const { STROKECAST_WORKFLOW = '', STROKECAST_MAX_RUNS = '1' } = process.env;

export const queue = openRunQueue(store, Number(STROKECAST_MAX_RUNS));
const stepFunctions = new SFNClient();

export function executionArnOf(runId: string): string {
  return `${STROKECAST_WORKFLOW.replace(':stateMachine:', ':execution:')}:${runId}`;
}

/** The execution is named after the run, so starting it twice is harmless. */
export async function startExecution(runId: string): Promise<void> {
  const request = { stateMachineArn: STROKECAST_WORKFLOW, name: runId, input: JSON.stringify({ runId }) };
  try {
    await stepFunctions.send(new StartExecutionCommand(request));
    logger.info('Started a run', { runId });
  } catch (error) {
    if ((error as Error).name !== 'ExecutionAlreadyExists') throw error;
  }
}

/** `undefined` where the run has no execution yet. */
export async function executionStatusOf(runId: string): Promise<ExecutionStatus | undefined> {
  try {
    return (await stepFunctions.send(new DescribeExecutionCommand({ executionArn: executionArnOf(runId) }))).status;
  } catch (error) {
    if ((error as Error).name !== 'ExecutionDoesNotExist') throw error;
    return undefined;
  }
}
