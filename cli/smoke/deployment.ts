import { CloudFormationClient, DescribeStacksCommand } from '@aws-sdk/client-cloudformation';
import type { S3Client } from '@aws-sdk/client-s3';
import { AwsV4Signer } from 'aws4fetch';
import { InputError } from '../../shared/core/errors.ts';
import { bucketOf } from '../../shared/store/open.ts';
import { createS3Client } from '../../shared/store/s3.ts';

export interface Whereabouts {
  stack: string;
  store?: string;
  api?: string;
}

export interface Deployment {
  bucket: string;
  s3: S3Client;
  api: URL;
  /** LocalStack and MiniStack check no signature. */
  isEmulated: boolean;
  /** Without a body, a GET. */
  call(path: string, options?: { body?: unknown; signed?: boolean; signal?: AbortSignal }): Promise<Response>;
}

const EMULATED_APIS = '/_aws/execute-api/';
const GATEWAY_HOST = /^(?<id>[^.]+)\.execute-api\.(?<region>[a-z]+(?:-[a-z]+)+-\d+)?/;

async function outputsOf(stack: string): Promise<Map<string | undefined, string | undefined>> {
  const { Stacks = [] } = await new CloudFormationClient()
    .send(new DescribeStacksCommand({ StackName: stack }))
    .catch((error: Error) => {
      throw new InputError(
        `The stack "${stack}" cannot be read (${error.message}). Check your credentials, AWS_REGION and --stack, or give --store and --api.`,
      );
    });
  return new Map(Stacks[0]?.Outputs?.map(({ OutputKey, OutputValue }) => [OutputKey, OutputValue]));
}

/** An emulator's outputs name AWS's hosts, but it answers for an API on its own. */
function reachable(api: URL, emulator?: string): URL {
  const id = GATEWAY_HOST.exec(api.hostname)?.groups?.id;
  return emulator && id ? new URL(`${EMULATED_APIS}${id}${api.pathname}`, emulator) : api;
}

export async function findDeployment({ stack, ...given }: Whereabouts): Promise<Deployment> {
  const s3 = createS3Client();
  const outputs = given.store && given.api ? undefined : await outputsOf(stack);
  const bucket = given.store ? bucketOf(given.store) : outputs?.get('BucketName');
  const address = given.api ?? outputs?.get('ApiUrl') ?? '';
  if (!bucket) throw new InputError('No bucket is known. Give it as --store s3://BUCKET.');
  if (!/^https?:\/\//.test(address) || !URL.canParse(address)) {
    throw new InputError("The API's address is not known. Give it as --api https://….");
  }
  const { AWS_ENDPOINT_URL: emulator, STROKECAST_TOKEN: token } = process.env;
  const api = reachable(new URL(address.replace(/\/?$/, '/')), emulator);

  async function authorisation(url: URL, method: string, body?: string): Promise<HeadersInit> {
    if (token) return { authorization: token };
    const region = GATEWAY_HOST.exec(api.hostname)?.groups?.region ?? (await s3.config.region());
    const credentials = await s3.config.credentials();
    const signer = new AwsV4Signer({ ...credentials, url: url.href, method, body, service: 'execute-api', region });
    return (await signer.sign()).headers;
  }

  return {
    bucket,
    s3,
    api,
    isEmulated: api.pathname.startsWith(EMULATED_APIS),
    async call(path, { body: value, signed = true, signal } = {}) {
      const url = new URL(path, api);
      const body = value === undefined ? undefined : JSON.stringify(value);
      const method = body ? 'POST' : 'GET';
      const headers = new Headers(signed ? await authorisation(url, method, body) : {});
      headers.set('content-type', 'application/json');
      return fetch(url, { method, headers, body, signal }).catch((error: Error) => {
        const { message } = (error.cause as Error | undefined) ?? error;
        throw new Error(`${api} cannot be reached (${message}). Check the address and your network.`);
      });
    },
  };
}
