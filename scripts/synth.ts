import { readFileSync } from 'node:fs';
import { App } from 'aws-cdk-lib';
import { addStack } from '../infra/stack.ts';

// This is also the app that `cdk` runs. Run directly it needs no account and no network.
const { context } = JSON.parse(readFileSync('cdk.json', 'utf8'));
const app = new App({ context, outdir: process.env.CDK_OUTDIR ?? 'cdk.out' });
const { stackName } = addStack(app);
console.error(`Wrote ${app.synth().getStackByName(stackName).templateFullPath}`);
