/** Something the user must fix. The message gives cause and remedy; it is never retried, and the CLI exits 2. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Goes by name, because an error loses its class on the way out of a worker or a Lambda. */
export function isInputError(error: unknown): error is InputError {
  return (error as Error | undefined)?.name === 'InputError';
}
