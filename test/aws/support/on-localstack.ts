import { findDeployment } from '../../../cli/smoke/deployment.ts';

/** The stack that `npm run deploy:localstack` made. */
export async function findOnLocalStack() {
  const { bucket, call } = await findDeployment({ stack: 'Strokecast' }).catch((cause) => {
    const remedy = 'Run "npm run deploy:localstack" first, or unset AWS_ENDPOINT_URL to use moto.';
    throw new Error(`No stack was found at ${process.env.AWS_ENDPOINT_URL}. ${remedy}`, { cause });
  });
  return { bucket, request: (_method, path, body) => call(path.slice(1), { body }) };
}
