const matches = (pattern, text) =>
  new RegExp(
    `^${pattern
      .replace(/[.+^${}()|[\]\\]/g, '\\$&')
      .replaceAll('*', '.*')
      .replaceAll('?', '.')}$`,
    's',
  ).test(text);

/** An operator that is not here is an error, so a new kind of condition cannot pass unchecked. */
const OPERATORS = {
  StringEquals: (allowed, value) => allowed.includes(value),
  StringLikeIfExists: (allowed, value) => value === undefined || allowed.some((pattern) => matches(pattern, value)),
};

export function statementsOf(template, roleArn) {
  const role = template.ofType('IAM::Role').find(({ arn }) => arn === roleArn);
  return [
    ...template.ofType('IAM::Policy').filter(({ Roles }) => Roles.includes(role.ref)),
    ...(role.Policies ?? []),
  ].flatMap(({ PolicyDocument }) => PolicyDocument.Statement);
}

/** IAM's decision on one call, from the role's policies in the template. */
export function isAllowed(template, roleArn, { action, resource, context = {} }) {
  const applicable = statementsOf(template, roleArn).filter(
    ({ Action, Resource, Condition = {} }) =>
      [Action].flat().some((pattern) => matches(pattern, action)) &&
      [Resource].flat().some((pattern) => matches(pattern, resource)) &&
      Object.entries(Condition).every(([operator, tests]) =>
        Object.entries(tests).every(([key, allowed]) => OPERATORS[operator]([allowed].flat(), context[key])),
      ),
  );
  return applicable.length > 0 && applicable.every(({ Effect }) => Effect === 'Allow');
}
