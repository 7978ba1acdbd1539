import type { VNode } from 'preact';
import type { Inspection } from '../../shown.ts';
import { type Choosing, CompetingTicks, OutcomePicks, RolePick } from '../parts/choosing.tsx';
import { Entry } from '../parts/controls.tsx';

export function MainChoices({ read, ...choosing }: Choosing & { read: Inspection['outcome'] }): VNode {
  const { choices, onChange } = choosing;
  const { target = read?.target, positive = read?.positive, time, horizon } = choices;
  return (
    <>
      <div class="fields">
        <OutcomePicks {...choosing} none="Choose…" read={read} />
        <RolePick part="time" {...choosing} />
        {time && (
          <Entry
            label="Period"
            flag="horizon"
            hint="The risk is within this time, in that column's unit"
            type="number"
            value={horizon}
            onEnter={(text) => onChange({ horizon: text === undefined ? undefined : Number(text) })}
          />
        )}
        <RolePick part="site" {...choosing} />
        <RolePick part="date" {...choosing} />
        <RolePick part="baseline" {...choosing} />
      </div>
      {time && <CompetingTicks {...choosing} choices={{ ...choices, target, positive }} />}
    </>
  );
}
