import type { RequestFault } from '../../../shared/api/responses.ts';

/** A problem document from the server. */
export class Refusal extends Error {
  constructor(
    detail: string,
    readonly faults: RequestFault[] = [],
  ) {
    super(detail);
  }
}

export async function ask<Answer>(path: string, init?: RequestInit): Promise<Answer> {
  // The page's own address may hold the token as a password, which `fetch` would refuse.
  const response = await fetch(new URL(path, location.origin + location.pathname), init).catch(() => {
    throw new Refusal('The server does not answer. Check that "strokecast serve" is still running.');
  });
  const answer = await response.json();
  if (!response.ok) throw new Refusal(answer.detail, answer.errors);
  return answer;
}
