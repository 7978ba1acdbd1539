import { writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { Stack } from 'aws-cdk-lib';
import { Function as LambdaFunction } from 'aws-cdk-lib/aws-lambda';
import { StateGraph } from 'aws-cdk-lib/aws-stepfunctions';
import { defineWorkflow } from '../infra/workflow.ts';
import { toJson } from '../shared/store/store.ts';

/** The workflow as States Language, with functions in an account that does not exist. */
export function renderWorkflow(): unknown {
  const stack = new Stack();
  const functionFor = (stage: string) =>
    LambdaFunction.fromFunctionArn(
      stack,
      `${stage} function`,
      `arn:aws:lambda:us-east-1:000000000000:function:${stage}`,
    );
  return stack.resolve(new StateGraph(defineWorkflow(stack, { functionFor }).startState, 'workflow').toGraphJson());
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  writeFileSync(new URL('../infra/workflow.asl.json', import.meta.url), toJson(renderWorkflow()));
}
