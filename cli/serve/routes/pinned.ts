import type { Context } from 'hono';

/** The start of every route about one version. */
export const VERSION_PATH = '/models/:name/:version';

export function pinnedBy({ req }: Context): { name: string; version: string } {
  const { name, version } = req.param();
  return { name, version };
}
