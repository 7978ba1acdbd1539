import { Duration, Validations } from 'aws-cdk-lib';
import { DefinitionBody, StateMachine } from 'aws-cdk-lib/aws-stepfunctions';
import { Construct } from 'constructs';
import type { Stage } from '../shared/run/stages.ts';
import { type Access, createHandler, type PartProps } from './handler.ts';
import { defineWorkflow } from './workflow.ts';

const WORK = 'work/*';
const PROGRESS = 'runs/*/progress.json';
const STATUS = 'runs/*/status.json';
const SUMMARY = 'runs/*/summary.json';
const REPORT = 'runs/*/report.*';
const SCRATCH: Access = { read: [WORK], write: [WORK] };
const SCRATCH_WITH_PROGRESS: Access = { read: [WORK], write: [WORK, PROGRESS] };

/** Only Preprocess reads an upload, and only Promote can change what is served. */
const ACCESS: Record<Stage, Access> = {
  preprocess: { read: [WORK, 'uploads/*'], write: [WORK, PROGRESS, 'runs/*/settings.json'] },
  prepare: SCRATCH_WITH_PROGRESS,
  resample: SCRATCH,
  step: SCRATCH_WITH_PROGRESS,
  fitness: SCRATCH,
  train: SCRATCH_WITH_PROGRESS,
  combine: SCRATCH_WITH_PROGRESS,
  evaluate: SCRATCH_WITH_PROGRESS,
  report: { read: [WORK, 'private/*'], write: [WORK, PROGRESS, REPORT, 'private/*'] },
  promote: {
    read: [WORK, 'runs/*', 'models/*'],
    write: [WORK, PROGRESS, STATUS, SUMMARY, REPORT, 'models/*'],
    remove: [WORK],
  },
  'record-failure': { read: [WORK, STATUS, PROGRESS], write: [STATUS], remove: [WORK] },
};

/** The workflow, with a Lambda for each stage. */
export function createTraining(parent: Construct, part: PartProps): StateMachine {
  const scope = new Construct(parent, 'Training');
  const functionFor = (stage: Stage) =>
    createHandler(scope, stage, part, {
      bundle: 'stages',
      module: stage,
      description: `The ${stage} stage of a training run`,
      memorySize: part.trainingMemory ?? 3008,
      timeout: Duration.minutes(15),
      access: ACCESS[stage],
    });
  const definition = defineWorkflow(new Construct(scope, 'States'), { functionFor, concurrency: part.concurrency });
  const workflow = new StateMachine(scope, 'Workflow', {
    definitionBody: DefinitionBody.fromChainable(definition),
    timeout: part.runTimeout ?? Duration.hours(6),
  });
  Validations.of(workflow).acknowledge(
    { id: 'AwsSolutions-SF1', reason: 'Step Functions keeps each history for 90 days, and each run has its status.' },
    { id: 'AwsSolutions-SF2', reason: 'The history times every task, and tracing needs a grant on all resources.' },
    { id: 'AwsSolutions-IAM5', reason: "The wildcard covers only the versions of the stages' own functions." },
  );
  return workflow;
}
