import type { VNode } from 'preact';
import type { Inspection } from '../../shown.ts';
import { type Choosing, OutcomePicks, RolePick, toggled, valuesOf } from '../parts/choosing.tsx';
import { Entry, Tick } from '../parts/controls.tsx';

export function MainChoices({ read, ...choosing }: Choosing & { read: Inspection['outcome'] }): VNode {
  const { columns, choices, onChange } = choosing;
  const { target = read?.target, positive = read?.positive, time, horizon, competing } = choices;
  const otherEndings = valuesOf(columns, target).filter((value) => value !== String(positive));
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
      {time && otherEndings.length > 1 && (
        <fieldset>
          <legend>
            Endings that rule the event out, such as death <code class="quiet">--competing</code>
          </legend>
          {otherEndings.map((value) => (
            <Tick
              key={value}
              label={value}
              checked={competing?.map(String).includes(value) ?? false}
              onTick={(isIn) => onChange({ competing: toggled(competing, value, isIn) })}
            />
          ))}
        </fieldset>
      )}
    </>
  );
}
