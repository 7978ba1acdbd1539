import { Logger } from '@aws-lambda-powertools/logger';
import { EventBridgeClient, PutEventsCommand } from '@aws-sdk/client-eventbridge';
import { bucketOf } from '../shared/store/open.ts';
import { createS3Client, createS3Store } from '../shared/store/s3.ts';
import { EVENT_SOURCE, type EventDetails } from './events.ts';

export const logger = new Logger();
export const bucket = bucketOf(process.env.STROKECAST_STORE ?? '') as string;
export const s3 = createS3Client();
export const store = createS3Store(bucket, s3);
const eventBridge = new EventBridgeClient();

export async function announce<Type extends keyof EventDetails>(type: Type, detail: EventDetails[Type]): Promise<void> {
  const entry = { Source: EVENT_SOURCE, DetailType: type, Detail: JSON.stringify({ bucket, ...detail }) };
  // A refused entry is reported inside a successful reply.
  const { FailedEntryCount, Entries } = await eventBridge.send(new PutEventsCommand({ Entries: [entry] }));
  if (FailedEntryCount)
    throw new Error(`EventBridge refused the event of ${detail.status}: ${Entries?.[0].ErrorMessage}`);
}
