import { Readable } from 'node:stream';
import { S3Client } from '@aws-sdk/client-s3';
import { expect, it } from 'vitest';
import { createS3Store } from '../../shared/store/s3.ts';

const reply = (statusCode, xml = '', headers = {}) => ({
  statusCode,
  headers,
  body: Readable.from([Buffer.from(xml)]),
});
const fault = (status, code) => () => reply(status, `<Error><Code>${code}</Code><Message>${code}</Message></Error>`);

/** A store whose requests get these answers in turn: the ones that an emulator never gives. */
function storeAnswering(...answers) {
  const requests = [];
  const handle = async (request) => ({ response: answers[requests.push(request) - 1](requests) });
  return createS3Store('bucket', new S3Client({ requestHandler: { handle }, forcePathStyle: true }));
}

it('tries a conditional write again after a conflict, and may then win or lose', async () => {
  const conflict = fault(409, 'ConditionalRequestConflict');
  expect(await storeAnswering(conflict, () => reply(200)).create('key', 'x')).toBe(true);
  expect(await storeAnswering(conflict, fault(412, 'PreconditionFailed')).create('key', 'x')).toBe(false);
});

it('knows its own write when the reply to it was lost', async () => {
  const lost = [fault(500, 'InternalError'), fault(412, 'PreconditionFailed')];
  const ours = ([put]) => reply(200, '', { 'x-amz-meta-writer': put.headers['x-amz-meta-writer'] });
  const theirs = () => reply(200, '', { 'x-amz-meta-writer': 'another' });
  expect(await storeAnswering(...lost, ours).create('key', 'x')).toBe(true);
  expect(await storeAnswering(...lost, theirs).create('key', 'x')).toBe(false);
});

it('does not take a refusal for an absent key', async () => {
  await expect(storeAnswering(fault(403, 'AccessDenied')).read('key')).rejects.toThrow('AccessDenied');
  await expect(storeAnswering(() => reply(403)).has('key')).rejects.toThrow();
});

it('says what to do about an upload whose version has expired', async () => {
  const stream = storeAnswering(fault(404, 'NoSuchVersion')).stream('uploads/a.csv', 'v1');
  await expect(stream).rejects.toMatchObject({ name: 'InputError', message: expect.stringMatching(/Upload it again/) });
});

it('reports a key that a successful delete left behind', async () => {
  const store = storeAnswering(
    () => reply(200, '<ListBucketResult><Contents><Key>work/1/a</Key></Contents></ListBucketResult>'),
    () => reply(200, '<DeleteResult><Error><Key>work/1/a</Key><Message>Access Denied</Message></Error></DeleteResult>'),
  );
  await expect(store.clear('work/1/')).rejects.toThrow('s3://bucket/work/1/a: Access Denied');
});
