import type { VNode } from 'preact';
import { useRef } from 'preact/hooks';
import type { Choices, Finding, Inspection, Tone } from '../../shown.ts';
import { Button } from '../parts/controls.tsx';
import { FindingCard } from '../parts/findings.tsx';
import { Notice } from '../parts/notices.tsx';
import { Facts } from '../parts/tables.tsx';

interface ReadingProps {
  inspection: Inspection;
  isStale: boolean;
  onAnswer(choices: Choices): void;
  onName(name: string): void;
}

/** How the file is read, what the audit found, and what the gate would say. */
export function Reading({ inspection, isStale, onAnswer, onName }: ReadingProps): VNode {
  const { relation, refusal, facts, findings, clashes, freeName, name } = inspection;
  const heading = useRef<HTMLHeadingElement>(null);

  /** The button goes with its finding, and would take the keyboard's focus with it. */
  function answer(choices: Choices): void {
    heading.current?.focus({ preventScroll: true });
    onAnswer(choices);
  }

  const card = (finding: Finding, tone: Tone, title?: string): VNode => (
    <FindingCard key={finding.message} {...{ finding, tone, title, isStale }} onAnswer={answer} />
  );
  return (
    <>
      <h3 ref={heading} tabIndex={-1}>
        How the file is read
      </h3>
      <div class="stack" aria-live="polite">
        {refusal ? card(refusal, 'warn', 'One more choice is needed') : <Facts facts={facts} />}
        {relation.tone === 'plain' ? (
          <p class="quiet">{relation.text}</p>
        ) : (
          <Notice tone={relation.tone} title={relation.text} />
        )}
      </div>
      {!inspection.outcome && (
        <p>
          For the risks of patients whose outcome is not known, <a href="#score">score the file</a> instead.
        </p>
      )}
      {clashes.length > 0 && (
        <>
          <h3>To settle before the run</h3>
          <p class="quiet">Otherwise the model is trained and kept, but held back from serving.</p>
          {clashes.map((clash) => card(clash, 'warn'))}
          {inspection.hasServed && name !== freeName && (
            <div class="actions">
              <Button isPlain isOff={isStale} onPress={() => onName(freeName)}>
                Train it as a new model instead
              </Button>
            </div>
          )}
        </>
      )}
      {findings.length > 0 && <h3>What the audit found</h3>}
      {findings.map((finding) => card(finding, 'plain'))}
      {!refusal && findings.length + clashes.length === 0 && <Notice tone="good" title="The audit found nothing." />}
    </>
  );
}
