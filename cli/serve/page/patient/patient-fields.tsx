import type { VNode } from 'preact';
import { useEffect, useId, useRef } from 'preact/hooks';
import type { RequestFault } from '../../../../shared/api/responses.ts';
import type { FormField, PatientForm } from '../../shown-patient.ts';
import { Labelled } from '../parts/controls.tsx';

interface ControlProps {
  field: FormField;
  value: string;
  /** Why its value was refused. */
  fault?: string;
  onValue(name: string, text: string): void;
}

// Controls have no names: a column called "submit" would otherwise hide the form's own method.
function Control({ field, value, fault, onValue }: ControlProps): VNode {
  const { name, label, hint, levels, isSigned } = field;
  const id = useId();
  const attributes = {
    id,
    value,
    'aria-invalid': fault !== undefined,
    'aria-describedby': `${id}-hint`,
    onInput: (event: Event) => onValue(name, (event.currentTarget as HTMLInputElement).value),
  };
  return (
    <Labelled id={id} label={label} hint={fault ?? hint}>
      {levels ? (
        <select {...attributes}>
          <option value="">Not known</option>
          {levels.map((level) => (
            <option key={level} value={level}>
              {level}
            </option>
          ))}
          {value && !levels.includes(value) && <option value={value}>{value}</option>}
        </select>
      ) : (
        // Plain text, so that the server reads it by the same rules as a file. A phone's number pad has no minus sign.
        <input {...attributes} type="text" inputMode={isSigned ? 'text' : 'decimal'} placeholder="Not known" />
      )}
    </Labelled>
  );
}

interface PatientFieldsProps extends Pick<ControlProps, 'onValue'> {
  form: PatientForm;
  values: Map<string, string>;
  faults: RequestFault[];
}

export function PatientFields({ form, values, faults, onValue }: PatientFieldsProps): VNode {
  const box = useRef<HTMLDivElement>(null);
  const faultOf = new Map(faults.map(({ field, detail }) => [field, detail]));

  useEffect(() => {
    const first = box.current?.querySelector<HTMLElement>('[aria-invalid="true"]');
    first?.closest('details')?.setAttribute('open', '');
    first?.focus();
  }, [faults[0]]);

  const controls = (fields: FormField[]): VNode => (
    <div class="fields">
      {fields.map((field) => (
        <Control
          key={field.name}
          field={field}
          value={values.get(field.name) ?? ''}
          fault={faultOf.get(field.name)}
          onValue={onValue}
        />
      ))}
    </div>
  );

  return (
    <div ref={box}>
      {controls(form.main)}
      {form.more.length > 0 && (
        <details>
          <summary>Fields that matter less ({form.more.length})</summary>
          {controls(form.more)}
        </details>
      )}
    </div>
  );
}
