// The build puts this in place of the interpreter's AWS SDK and validator, so the command cannot call Lambda.

function absent(): never {
  throw new Error('The local runner has no handler for this task, and never calls AWS.');
}

export { absent as LambdaClient, absent as InvokeCommand, absent as fromCognitoIdentityPool, absent as default };
