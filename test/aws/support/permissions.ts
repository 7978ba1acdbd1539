import { ACCOUNT, REGION } from './template.ts';

/** The permissions that an HTTP request to AWS needs. A request not known here needs one that no role has. */
export function permissionsFor({ method, url, headers }, body) {
  const target = headers['x-amz-target'];
  return target ? forJsonApi(target, JSON.parse(body)) : forS3(method, url, body);
}

function forJsonApi(target, input) {
  const [service, operation] = target.split('.');
  if (service === 'AWSStepFunctions') {
    return [{ action: `states:${operation}`, resource: input.executionArn ?? input.stateMachineArn }];
  }
  if (service === 'AmazonSQS') {
    const queueName = input.QueueUrl.split('/').at(-1);
    return [{ action: `sqs:${operation}`, resource: `arn:aws:sqs:${REGION}:${ACCOUNT}:${queueName}` }];
  }
  if (target !== 'AWSEvents.PutEvents') return [{ action: target, resource: '*' }];
  return input.Entries.map(({ EventBusName = 'default', Source }) => ({
    action: 'events:PutEvents',
    resource: `arn:aws:events:${REGION}:${ACCOUNT}:event-bus/${EventBusName}`,
    context: { 'events:source': Source },
  }));
}

function forS3(method, url, body) {
  const [path, search] = url.split('?');
  const query = new URLSearchParams(search);
  const [, bucket, key] = /^\/([^/]+)\/?(.*)$/s.exec(decodeURIComponent(path));
  const onObject = (action, name = key) => ({ action, resource: `arn:aws:s3:::${bucket}/${name}` });
  const listing = (prefix) => ({
    action: 's3:ListBucket',
    resource: `arn:aws:s3:::${bucket}`,
    context: { 's3:prefix': prefix },
  });
  if (method === 'GET' && query.has('list-type')) return [listing(query.get('prefix') ?? '')];
  if (method === 'POST' && query.has('delete')) {
    return [...String(body).matchAll(/<Key>(.*?)<\/Key>/g)].map(([, name]) => onObject('s3:DeleteObject', name));
  }
  const isMultipart = query.has('uploads') || query.has('uploadId');
  if (key && (method === 'PUT' || (method === 'POST' && isMultipart))) return [onObject('s3:PutObject')];
  if (key && method === 'DELETE' && isMultipart) return [onObject('s3:AbortMultipartUpload')];
  if (key && (method === 'GET' || method === 'HEAD')) {
    // S3 admits that a key is missing only to a caller who may list it.
    return [{ ...onObject(query.has('versionId') ? 's3:GetObjectVersion' : 's3:GetObject'), ifMissing: listing(key) }];
  }
  return [{ action: `s3:${method} ${url}`, resource: '*' }];
}
