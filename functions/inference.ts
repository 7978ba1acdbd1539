import middy from '@middy/core';
import { handle, type LambdaEvent } from 'hono/aws-lambda';
import { createApp } from '../shared/api/app.ts';
import { bucketOf } from '../shared/store/open.ts';
import { createS3Store } from '../shared/store/s3.ts';

// Made once, so that the models it caches outlive a request.
const app = createApp({ store: createS3Store(bucketOf(process.env.STROKECAST_STORE ?? '') as string) });

export const handler = middy<LambdaEvent>().handler(handle(app));
