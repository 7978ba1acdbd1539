import type { Store } from './store.ts';

/** A folder, or `s3://BUCKET`. Opening writes nothing, and only a bucket loads the AWS SDK. */
export async function openStore(_location: string): Promise<Store> {
  throw new Error('Not built yet');
}
