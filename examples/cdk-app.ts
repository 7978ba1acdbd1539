// For an operator: the construct inside a CDK app of your own, beside an application that calls it.
// Usage: cdk deploy --app "node cdk-app.ts"
import { App, CfnOutput, Duration, Stack } from 'aws-cdk-lib';
import { Role, ServicePrincipal } from 'aws-cdk-lib/aws-iam';
import { Strokecast } from 'strokecast/cdk';

const app = new App();
const stack = new Stack(app, 'Clinic');

const risk = new Strokecast(stack, 'Risk', { uploadRetention: Duration.days(90) });
risk.grantCall(new Role(stack, 'WardApplication', { assumedBy: new ServicePrincipal('lambda.amazonaws.com') }));

new CfnOutput(stack, 'BucketName', { value: risk.bucket.bucketName });
new CfnOutput(stack, 'ApiUrl', { value: risk.api.url });
app.synth();
