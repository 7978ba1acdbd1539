import type { Duration } from 'aws-cdk-lib';
import type { IUserPool } from 'aws-cdk-lib/aws-cognito';
import type { IKey } from 'aws-cdk-lib/aws-kms';
import type { RetentionDays } from 'aws-cdk-lib/aws-logs';
import type { ITopic } from 'aws-cdk-lib/aws-sns';

/** The defaults fit a new account, which may run only 10 Lambdas at once, of about 3 GB each. */
export interface StrokecastProps {
  /** Callers send this pool's ID token. Default: they sign their requests with IAM credentials. */
  readonly userPool?: IUserPool;
  /** With `userPool`: callers send an access token that has one of these scopes. */
  readonly scopes?: string[];
  /** Default: 50 requests a second, in bursts of 100. */
  readonly throttle?: { readonly rateLimit: number; readonly burstLimit: number };
  /** Encrypts the bucket. Default: keys that S3 manages. */
  readonly encryptionKey?: IKey;
  /** Runs that train at once; further uploads wait their turn. Default: 1. */
  readonly maxRuns?: number;
  /** Lambdas that one run uses at once, up to 40. Default: 4. */
  readonly concurrency?: number;
  /** For each training Lambda, in MB. Default: 3,008. */
  readonly trainingMemory?: number;
  /** For the Lambdas that score, behind the API and for batches, in MB. Default: 1,769, which is one whole vCPU. */
  readonly inferenceMemory?: number;
  /** A run that lasts longer fails. The wait for its turn does not count. Default: 6 hours. */
  readonly runTimeout?: Duration;
  /** Removes uploads after this long. Default: they are kept. */
  readonly uploadRetention?: Duration;
  /** Removes batches and their scores after this long. Default: 30 days. */
  readonly batchRetention?: Duration;
  /** Default: one year. */
  readonly logRetention?: RetentionDays;
  /** Receives the alarms. Default: a new topic. */
  readonly alarmTopic?: ITopic;
  /**
   * API Gateway writes access logs through one role for the whole account and region.
   * Turn this off where that role is already set. Default: true.
   */
  readonly apiLoggingRole?: boolean;
}
