import type { Hono } from 'hono';
import * as z from 'zod';
import { Problem, respondJson } from '../../../shared/api/responses.ts';
import type { Summary } from '../../../shared/results/summary.ts';
import { keys } from '../../../shared/store/keys.ts';
import { readRun } from '../../../shared/store/runs.ts';
import { readJson, type Store } from '../../../shared/store/store.ts';
import { trainLocally } from '../../runner/train-locally.ts';
import { keepingServed, saveChoices } from '../choices/saved.ts';
import type { Choices } from '../shown.ts';
import { showResult, showRun } from '../views/runs.ts';
import { choicesShape, readUpload, type Table } from './bodies.ts';
import type { PageOptions } from './workbench.ts';

const FOLLOW_MS = 400;
const RUN = { name: z.string(), choices: choicesShape };

interface Started {
  /** The page's name for the request, by which a repeat of it finds the same run. */
  ticket?: string;
  id: Promise<string>;
}

/** Trains one file at a time. The result stops the run that is under way, and resolves when it has. */
export function addRunRoutes(app: Hono, store: Store, { location, threads }: PageOptions): () => Promise<void> {
  const stopping = new AbortController();
  let training: Promise<unknown> | undefined;
  let last: Started | undefined;

  function train(table: Table, name: string, choices: Choices, onStart: (id: string) => void): Promise<Summary> {
    const settings = keepingServed(choices);
    const { signal } = stopping;
    return trainLocally({ table, name, settings, useStoredSettings: false, store: location, threads, onStart, signal });
  }

  /** Resolves once the table is accepted. From then on, the run's status tells how it goes. */
  function start(upload: Promise<[Table, { name: string; choices: Choices }]>): Promise<string> {
    return new Promise((resolve, reject) => {
      training = upload
        .then(([table, { name, choices }]) =>
          train(table, name, choices, (id) => resolve(saveChoices(store, name, choices).then(() => id))),
        )
        .catch(reject)
        .finally(() => {
          training = undefined;
        });
    });
  }

  app.post('/runs', async (context) => {
    const ticket = context.req.query('ticket');
    const earlier = ticket && last?.ticket === ticket && (await last.id.catch(() => undefined));
    if (earlier) return respondJson({ id: earlier }, 202);
    if (training) throw new Problem(409, 'Another file is being trained. Wait until its run has finished.');
    last = { ticket, id: start(readUpload(context, RUN)) };
    return respondJson({ id: await last.id }, 202);
  });

  app.get('/runs/:id', async ({ req }) => {
    const run = await readRun(store, req.param('id'));
    if (!run) throw new Problem(404, 'This store has no such run.');
    if (run.state === 'running') return respondJson({ ...showRun(run), refreshMs: FOLLOW_MS });
    const summary = await readJson<Summary>(store, keys.summary(run.id));
    return respondJson({ ...showRun(run), result: summary && showResult(summary) });
  });

  return async () => {
    stopping.abort(new Error('The server was stopped. Start it, and train on the file again to resume.'));
    await training;
  };
}
