import middy from '@middy/core';
import { handle, type LambdaEvent } from 'hono/aws-lambda';
import { createApp } from '../shared/api/app.ts';
import { createS3Reader } from '../shared/store/s3-reader.ts';

// Made once, so that the models it caches outlive a request.
const app = createApp({ store: createS3Reader(new URL(process.env.STROKECAST_STORE as string).host) });

export const handler = middy<LambdaEvent>().handler(handle(app));
