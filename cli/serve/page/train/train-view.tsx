import type { VNode } from 'preact';
import type { Choices, Inspection } from '../../shown.ts';
import { refreshAll } from '../hooks/use-live.ts';
import { useRemembered } from '../hooks/use-remembered.ts';
import { useTask } from '../hooks/use-task.ts';
import { Button } from '../parts/controls.tsx';
import { FileDrop } from '../parts/file-drop.tsx';
import { Busy, Failure } from '../parts/notices.tsx';
import { postFile, send } from '../requests.ts';
import type { ViewProps } from '../views.tsx';
import { RunCard } from './run-card.tsx';
import { SaveChoices } from './save-choices.tsx';
import { Setup } from './setup.tsx';
import { useInspection } from './use-inspection.ts';

/** From a file, by way of how it is read, to a run and its result. */
export function TrainView({ overview, onModel }: ViewProps): VNode {
  const inspecting = useInspection(overview.name);
  const [runId, setRunId] = useRemembered<string>('run');
  const starting = useTask<void>();
  const { file, task } = inspecting;
  const canTrain = overview.source === 'folder';

  async function train(table: File, { name, choices }: Inspection, signal: AbortSignal): Promise<void> {
    // If the answer is lost and the request repeated, the ticket finds the run that it started.
    const ticket = crypto.getRandomValues(new Uint32Array(4)).join('-');
    const { id } = await postFile<{ id: string }>(`page/runs?ticket=${ticket}`, table, { name, choices }, signal);
    inspecting.forgetDraft();
    setRunId(id);
    onModel(name);
    refreshAll();
  }

  async function trySample(signal: AbortSignal): Promise<void> {
    const { answer, file: csv } = await send<{ file: string; name: string; choices: Choices }>('page/sample', {
      method: 'GET',
      signal,
    });
    const table = new File([csv], answer.file);
    const inspection = await inspecting.open(table, { name: answer.name, choices: answer.choices, recall: true });
    if (inspection) await train(table, inspection, signal);
  }

  function open(table: File): void {
    setRunId(undefined);
    starting.clear();
    inspecting.open(table);
  }

  function goBack(): void {
    setRunId(undefined);
    // What is served may have changed, and with it the clashes.
    inspecting.choose(inspecting.choices);
  }

  if (runId) {
    return (
      <RunCard key={runId} id={runId} onBack={file && goBack}>
        <FileDrop label="To train again, drop another export here" onFile={open} />
      </RunCard>
    );
  }

  const inspection = task.result;
  const isReady = inspection && !inspection.refusal && !task.isBusy && !task.error && !starting.isBusy;
  return (
    <>
      <p class="quiet">
        {canTrain
          ? 'You see how the file is read before anything is trained, and no served model is replaced until you say so.'
          : 'This store is a bucket, which trains what is put in its uploads/ folder. Here you can see how a file would be read, and save the choices for that.'}
      </p>
      <FileDrop
        label="Drop an export here: CSV, Excel or Parquet, with a row for each patient"
        file={file}
        onFile={open}
      >
        {canTrain && !file && (
          <Button isPlain isOff={starting.isBusy} onPress={() => starting.start(trySample)}>
            Try the sample
          </Button>
        )}
      </FileDrop>
      {!file && <Failure title="The sample cannot be had" error={starting.error} />}
      {file && (
        <Setup inspecting={inspecting} names={overview.names}>
          {canTrain ? (
            <div class="actions">
              <Button
                isOff={!isReady}
                onPress={() => starting.start((signal) => train(file, inspection as Inspection, signal))}
              >
                Train
              </Button>
              {(starting.isBusy || task.isBusy) && <Busy text={task.isBusy ? 'Reading again' : 'Starting the run'} />}
            </div>
          ) : (
            <SaveChoices inspection={isReady ? inspection : undefined} />
          )}
          <Failure title="The run did not start" error={starting.error} />
        </Setup>
      )}
    </>
  );
}
