import { Duration, RemovalPolicy } from 'aws-cdk-lib';
import { BlockPublicAccess, Bucket, BucketEncryption, type LifecycleRule } from 'aws-cdk-lib/aws-s3';
import type { Construct } from 'constructs';
import type { StrokecastProps } from './options.ts';

const ONE_DAY = Duration.days(1);
export const WORK_LIFETIME: Duration = Duration.days(7);
/** A file is read by its version when its turn comes, so a deleted or replaced one outlasts the longest wait. */
const HIDDEN_FILE_LIFETIME = Duration.days(WORK_LIFETIME.toDays() + 1);

const PRIVATE_AND_KEPT = {
  blockPublicAccess: BlockPublicAccess.BLOCK_ALL,
  enforceSSL: true,
  minimumTLSVersion: 1.2,
  removalPolicy: RemovalPolicy.RETAIN,
};

/** In a versioned bucket, expiry and deletion only hide an object, so old versions must expire too. */
function expire(prefix: string, expiration: Duration): LifecycleRule {
  return { prefix, expiration, noncurrentVersionExpiration: ONE_DAY };
}

export function createBucket(scope: Construct, props: StrokecastProps): Bucket {
  const { encryptionKey, uploadRetention, batchRetention = Duration.days(30) } = props;
  const accessLogs = new Bucket(scope, 'AccessLogs', {
    ...PRIVATE_AND_KEPT,
    encryption: BucketEncryption.S3_MANAGED,
    lifecycleRules: [{ expiration: Duration.days(365) }],
  });
  return new Bucket(scope, 'Bucket', {
    ...PRIVATE_AND_KEPT,
    ...(encryptionKey ? { encryptionKey, bucketKeyEnabled: true } : { encryption: BucketEncryption.S3_MANAGED }),
    versioned: true,
    serverAccessLogsBucket: accessLogs,
    lifecycleRules: [
      { abortIncompleteMultipartUploadAfter: ONE_DAY, expiredObjectDeleteMarker: true },
      { ...expire('work/', WORK_LIFETIME), abortIncompleteMultipartUploadAfter: ONE_DAY },
      expire('queue/turns/', Duration.days(30)),
      { prefix: 'queue/tickets/', noncurrentVersionExpiration: ONE_DAY },
      { prefix: 'runs/', noncurrentVersionExpiration: Duration.days(30) },
      { prefix: 'uploads/', expiration: uploadRetention, noncurrentVersionExpiration: HIDDEN_FILE_LIFETIME },
      { prefix: 'batches/', expiration: batchRetention, noncurrentVersionExpiration: HIDDEN_FILE_LIFETIME },
      expire('scores/', batchRetention),
    ],
  });
}
