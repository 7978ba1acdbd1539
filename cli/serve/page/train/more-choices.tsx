import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Choices } from '../../shown.ts';
import { type Choosing, EncodingPick, RolePick } from '../parts/choosing.tsx';
import { Entry, Pick, Tick } from '../parts/controls.tsx';

const THRESHOLD_RULES = {
  threshold: 'A fixed risk',
  flagShare: 'Patients flagged',
  sensitivity: 'Events caught',
};
type ThresholdRule = keyof typeof THRESHOLD_RULES;
const RULES = Object.keys(THRESHOLD_RULES) as ThresholdRule[];

function ThresholdChoice({ choices, onChange }: Choosing): VNode {
  const [picked, setPicked] = useState<ThresholdRule>('sensitivity');
  const rule = RULES.find((each) => choices[each] !== undefined) ?? picked;
  const share = choices[rule];
  const unset: Choices = Object.fromEntries(RULES.map((each) => [each, undefined]));

  function pick(next?: string): void {
    setPicked(next as ThresholdRule);
    onChange(unset);
  }

  return (
    <>
      <Pick label="Set the threshold by" options={Object.entries(THRESHOLD_RULES)} value={rule} onPick={pick} />
      <Entry
        label={`${THRESHOLD_RULES[rule]}, in %`}
        hint="Blank for the default threshold"
        type="number"
        value={share && Number((100 * share).toPrecision(12))}
        onEnter={(text) => onChange({ ...unset, [rule]: text && Number(text) / 100 })}
      />
    </>
  );
}

export function MoreChoices(choosing: Choosing): VNode {
  const { choices, onChange } = choosing;
  const { outcome } = choices;
  return (
    <details>
      <summary>More choices</summary>
      <div class="fields">
        <Entry
          label="The event in words"
          placeholder="a first stroke"
          value={outcome?.meaning}
          onEnter={(meaning) => onChange({ outcome: { ...outcome, meaning } })}
        />
        <Entry
          label="The period in words"
          placeholder="within five years"
          value={outcome?.period}
          onEnter={(period) => onChange({ outcome: { ...outcome, period } })}
        />
        <ThresholdChoice {...choosing} />
        <RolePick part="group" {...choosing} />
        <EncodingPick {...choosing} />
        <Pick
          label="Decimal mark"
          flag="decimal"
          none="Automatic"
          options={[
            ['.', 'Point: 1.5'],
            [',', 'Comma: 1,5'],
          ]}
          value={choices.decimal}
          onPick={(decimal) => onChange({ decimal: decimal as Choices['decimal'] })}
        />
      </div>
      <Tick
        label="Serve one equation, which can be printed"
        checked={choices.simple ?? false}
        onTick={(simple) => onChange({ simple: simple || undefined })}
      />
      <Tick
        label="Let the absence of a value change the risk"
        checked={choices.useMissingness ?? false}
        onTick={(isUsed) => onChange({ useMissingness: isUsed || undefined })}
      />
    </details>
  );
}
