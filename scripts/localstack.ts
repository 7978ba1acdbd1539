import { execFileSync } from 'node:child_process';

// Deploys the stack to an emulator on LocalStack's port: MiniStack, or the LocalStack of compose.yaml.
const endpoint = process.env.AWS_ENDPOINT_URL ?? 'http://127.0.0.1:4566';
const env = {
  // No profile or token of the developer's may lead the CDK to a real account.
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith('AWS_'))),
  AWS_ENDPOINT_URL: endpoint,
  AWS_ACCESS_KEY_ID: 'test',
  AWS_SECRET_ACCESS_KEY: 'test',
  AWS_REGION: 'us-east-1',
  AWS_EC2_METADATA_DISABLED: 'true',
  CDK_DISABLE_CLI_TELEMETRY: 'true',
};

for (const command of [['bootstrap'], ['deploy', '--require-approval', 'never']]) {
  execFileSync('npx', ['cdk', ...command, '--no-notices'], { env, stdio: 'inherit' });
}
const variables = `AWS_ENDPOINT_URL=${endpoint} AWS_REGION=us-east-1 AWS_ACCESS_KEY_ID=test AWS_SECRET_ACCESS_KEY=test`;
console.error(`Deployed. Test it with: ${variables} npx strokecast smoke`);
