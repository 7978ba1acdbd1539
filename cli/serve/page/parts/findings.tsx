import type { VNode } from 'preact';
import type { Choices, Finding, Tone } from '../../shown.ts';
import { Button } from './controls.tsx';

interface FindingProps {
  finding: Finding;
  tone: Tone;
  title?: string;
  /** Its answers are out of date while a newer reading is on its way. */
  isStale?: boolean;
  onAnswer(choices: Choices): void;
}

/** No answer is chosen beforehand: only someone who knows the data can tell. */
export function FindingCard({ finding, tone, title, isStale, onAnswer }: FindingProps): VNode {
  const { question, message, answers } = finding;
  const heading = question ?? title;
  return (
    <fieldset class={`notice ${tone}`} aria-label={heading ?? message}>
      {heading && <strong>{heading}</strong>}
      <p>{message}</p>
      {answers.length > 0 && (
        <div class="actions">
          {answers.map(({ label, choices }) => (
            <Button key={label} isPlain isOff={isStale} onPress={() => onAnswer(choices)}>
              {label}
            </Button>
          ))}
        </div>
      )}
    </fieldset>
  );
}
