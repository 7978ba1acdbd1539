const inHeader = { type: 'apiKey', name: 'Authorization', in: 'header' };

/** The stack's two kinds of authorisation for OpenAPI, in API Gateway's own terms. */
export const SECURITY_SCHEMES: Record<string, object> = {
  iam: {
    ...inHeader,
    description: 'AWS Signature Version 4, for the service execute-api.',
    'x-amazon-apigateway-authtype': 'awsSigv4',
  },
  cognito: {
    ...inHeader,
    description: "A token of the stack's Cognito user pool.",
    'x-amazon-apigateway-authtype': 'cognito_user_pools',
  },
};
