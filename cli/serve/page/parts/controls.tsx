import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useState } from 'preact/hooks';

interface Caption {
  label: string;
  /** The option of the same meaning, by which messages may name it. */
  flag?: string;
  hint?: string;
}

export function Labelled(props: Caption & { id: string; children: ComponentChildren }): VNode {
  const { id, label, flag, hint, children } = props;
  return (
    <div class="field">
      <span>
        <label for={id}>{label}</label> {flag && <code class="quiet">--{flag}</code>}
      </span>
      {children}
      <small id={`${id}-hint`}>{hint}</small>
    </div>
  );
}

export type Option = string | [value: string, text: string];

interface Picking {
  value?: string;
  /** What picking nothing is called. */
  none?: string;
  options: Option[];
  onPick(value: string | undefined): void;
}

export function Select(props: Picking & { id?: string; name?: string }): VNode {
  const { id, name, value = '', none, options, onPick } = props;
  const pairs = options.map((option) => (typeof option === 'string' ? [option, option] : option));
  if (none) pairs.unshift(['', none]);
  // A saved choice may name what this file lacks, and must be seen to be changed.
  if (!pairs.some(([each]) => each === value)) pairs.push([value, value]);
  return (
    <select
      id={id}
      aria-label={name}
      aria-describedby={id && `${id}-hint`}
      value={value}
      onChange={(event) => onPick(event.currentTarget.value || undefined)}
    >
      {pairs.map(([each, text]) => (
        <option key={each} value={each}>
          {text}
        </option>
      ))}
    </select>
  );
}

export function Pick({ label, flag, hint, ...picking }: Caption & Picking): VNode {
  const id = useId();
  return (
    <Labelled {...{ id, label, flag, hint }}>
      <Select id={id} {...picking} />
    </Labelled>
  );
}

interface Typing extends Caption {
  value?: string | number;
  placeholder?: string;
  type?: 'text' | 'number';
  required?: boolean;
  /** Hears the text when the user has finished it. */
  onEnter(text: string | undefined): void;
}

export function Entry({ label, flag, hint, value = '', type = 'text', onEnter, ...attributes }: Typing): VNode {
  const id = useId();
  const [draft, setDraft] = useState(String(value));
  useLayoutEffect(() => setDraft(String(value)), [value]);
  return (
    <Labelled {...{ id, label, flag, hint }}>
      <input
        {...attributes}
        id={id}
        type={type as 'text'}
        step={type === 'number' ? 'any' : undefined}
        aria-describedby={`${id}-hint`}
        autocomplete="off"
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onChange={(event) => onEnter(event.currentTarget.value.trim() || undefined)}
      />
    </Labelled>
  );
}

export function Tick(props: { label: string; checked: boolean; onTick(checked: boolean): void }): VNode {
  return (
    <label class="tick">
      <input type="checkbox" checked={props.checked} onChange={(event) => props.onTick(event.currentTarget.checked)} />
      {props.label}
    </label>
  );
}

interface ButtonProps {
  children: ComponentChildren;
  isPlain?: boolean;
  /** A disabled button would lose the keyboard's focus, so it only says that it is, and does nothing. */
  isOff?: boolean;
  name?: string;
  /** Absent for a button that submits its form. */
  onPress?(): void;
}

export function Button({ children, isPlain, isOff, name, onPress }: ButtonProps): VNode {
  return (
    <button
      type={onPress ? 'button' : 'submit'}
      class={isPlain ? 'plain' : undefined}
      aria-disabled={isOff}
      aria-label={name}
      onClick={(event) => (isOff ? event.preventDefault() : onPress?.())}
    >
      {children}
    </button>
  );
}

export function Form(props: { class?: string; children: ComponentChildren; onSubmit(): void }): VNode {
  function submit(event: Event): void {
    event.preventDefault();
    props.onSubmit();
  }
  return (
    <form class={props.class ?? 'stack'} autocomplete="off" onSubmit={submit}>
      {props.children}
    </form>
  );
}
