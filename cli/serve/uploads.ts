import type { HonoRequest } from 'hono';
import type { App } from '../../shared/api/app.ts';
import { readBody } from '../../shared/api/request.ts';
import { Problem, respondJson } from '../../shared/api/responses.ts';
import { isInputError } from '../../shared/core/errors.ts';
import type { SettingsInput } from '../../shared/settings/settings.ts';

/** An upload waits in memory, so that no copy of it is left on disk. */
const MOST_UPLOAD_BYTES = 200_000_000;

export interface Upload {
  table: { name: string; bytes: Uint8Array };
  name: string;
  settings: SettingsInput;
  signal: AbortSignal;
  /** Called once the table is accepted. From then on, the run's status tells how it goes. */
  onStart(runId: string): void;
}

type Train = (upload: Upload) => Promise<unknown>;

/** Adds the page's upload route. The result stops the run that is under way, and resolves when it has. */
export function addUploadRoute(app: App, ownName: string, train: Train): () => Promise<void> {
  const stopping = new AbortController();
  let current: Promise<unknown> | undefined;

  app.post('/page/uploads', async (context) => {
    const { req } = context;
    if (current) throw new Problem(409, 'Another upload is being trained. Wait until its run has finished.');
    const receiveAndTrain = async (onStart: Upload['onStart']): Promise<unknown> => {
      const bytes = await readBody(context, MOST_UPLOAD_BYTES, 'Train on it with "strokecast train FILE".');
      const table = { name: req.query('file') || 'upload.csv', bytes };
      return train({
        table,
        name: req.query('name') || ownName,
        settings: settingsOf(req),
        signal: stopping.signal,
        onStart,
      });
    };
    const id = await new Promise<string>((started, refused) => {
      current = receiveAndTrain(started)
        .catch((error) => refused(asProblem(error)))
        .finally(() => {
          current = undefined;
        });
    });
    return respondJson({ id }, 202);
  });

  return async () => {
    stopping.abort(new Error('The server was stopped. Start it, and upload the file again to resume.'));
    await current;
  };
}

function settingsOf(req: HonoRequest): SettingsInput {
  const [target, positive, group] = ['target', 'positive', 'group'].map((name) => req.query(name));
  return { target, positive, group, ignore: req.queries('ignore'), keep: req.queries('keep') };
}

/** The person at the page runs the server too, so they are told the cause, such as a full disk, whoever's it is. */
function asProblem(error: Error): Problem {
  return error instanceof Problem ? error : new Problem(isInputError(error) ? 422 : 503, error.message);
}
