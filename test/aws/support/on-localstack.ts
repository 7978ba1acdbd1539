import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import { AwsClient } from 'aws4fetch';
import { REGION } from './template.ts';

/** The stack that `npm run deploy:localstack` made. */
export async function findOnLocalStack() {
  const { Stacks } = await new CloudFormationClient()
    .send(new DescribeStacksCommand({ StackName: 'Strokecast' }))
    .catch((cause) => {
      const remedy = 'Run "npm run deploy:localstack" first, or unset AWS_ENDPOINT_URL to use moto.';
      throw new Error(`No stack was found at ${process.env.AWS_ENDPOINT_URL}. ${remedy}`, { cause });
    });
  const output = (name) => Stacks[0].Outputs.find(({ OutputKey }) => OutputKey === name).OutputValue;
  // LocalStack's own route to an API, which needs no host name of its own.
  const { hostname, pathname } = new URL(output('ApiUrl'));
  const base = `${process.env.AWS_ENDPOINT_URL}/_aws/execute-api/${hostname.split('.')[0]}${pathname.slice(0, -1)}`;
  const signer = new AwsClient({
    accessKeyId: 'test',
    secretAccessKey: 'test',
    service: 'execute-api',
    region: REGION,
    retries: 0,
  });
  const headers = { 'content-type': 'application/json' };
  return {
    bucket: output('BucketName'),
    request: (method, path, body) => signer.fetch(base + path, { method, headers, body: JSON.stringify(body) }),
  };
}
