import type { VNode } from 'preact';
import { useLayoutEffect, useState } from 'preact/hooks';
import type { PatientForm, PatientResult } from '../../shown-patient.ts';
import { useLive } from '../hooks/use-live.ts';
import { useTask } from '../hooks/use-task.ts';
import { Button, Form } from '../parts/controls.tsx';
import { Bullets, Busy, Failure, Notice } from '../parts/notices.tsx';
import { type Pinned, post, Refusal, versionPath } from '../requests.ts';
import { PatientFields } from './patient-fields.tsx';
import { Result } from './result.tsx';

export function PatientView({ name, version }: Pinned): VNode {
  const { answer: form, trouble } = useLive<PatientForm>(versionPath({ name, version }, 'form'));
  const [values, setValues] = useState(new Map<string, string>());
  const scoring = useTask<PatientResult>();
  // A risk is never shown beside values, or under a version, that it was not worked out from.
  useLayoutEffect(scoring.clear, [values, version]);

  if (!form) return trouble ? <Failure title="The form cannot be shown" error={trouble} /> : <Busy text="Loading" />;

  const fields = [...form.main, ...form.more];
  const { result, error } = scoring;
  const faults = error instanceof Refusal ? error.faults : [];

  function score(along?: string): void {
    const patient = Object.fromEntries(fields.map((field) => [field.name, values.get(field.name)?.trim() || null]));
    scoring.start((signal) => post(versionPath({ name, version }, 'risk'), { patient, along }, signal));
  }

  return (
    <div class="halves">
      <Form onSubmit={score}>
        <PatientFields
          {...{ form, values, faults }}
          onValue={(field, text) => setValues((last) => new Map(last).set(field, text))}
        />
        <div class="actions">
          <Button>Score patient</Button>
          <Button isPlain onPress={() => setValues(new Map())}>
            Clear
          </Button>
        </div>
      </Form>
      <div class="stack panel" aria-live="polite" aria-busy={scoring.isBusy}>
        {error && (
          <Notice tone="bad" title="Not scored">
            {faults.length > 0 ? <Bullets texts={faults.map(({ detail }) => detail)} /> : <p>{error.message}</p>}
          </Notice>
        )}
        {!error && result && <Result result={result} fields={fields} onAlong={score} />}
        {!error && !result && <p class="quiet">Fill in what is known, and score. Leave the rest blank.</p>}
      </div>
    </div>
  );
}
