import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import type { Standing, Tone } from '../../shown.ts';
import { drawAttention } from './attention.ts';

export function Notice(props: { tone: Tone; title: string; children?: ComponentChildren }): VNode {
  return (
    <div class={`notice ${props.tone}`}>
      <strong>{props.title}</strong>
      {props.children}
    </div>
  );
}

export function Failure({ title, error }: { title: string; error?: Error }): VNode | null {
  if (!error) return null;
  return (
    <div role="alert">
      <Notice tone="bad" title={title}>
        <p>{error.message}</p>
      </Notice>
    </div>
  );
}

export function Tag({ tone, text }: Standing): VNode {
  return <span class={`tag ${tone}`}>{text}</span>;
}

export function Bullets({ title, texts }: { title?: string; texts: string[] }): VNode | null {
  if (texts.length === 0) return null;
  return (
    <div>
      {title && <h3>{title}</h3>}
      <ul>
        {texts.map((text) => (
          <li key={text}>{text}</li>
        ))}
      </ul>
    </div>
  );
}

export function Busy({ text }: { text: string }): VNode {
  return (
    <p class="busy" role="status">
      <progress aria-label="Progress" />
      {text}
    </p>
  );
}

/** Something that the user has waited for. It takes the focus, and so comes into sight. */
export function Arrival({ children }: { children: ComponentChildren }): VNode {
  const box = useRef<HTMLDivElement>(null);
  useEffect(() => drawAttention(box.current), []);
  return (
    <div ref={box} tabIndex={-1} class="stack">
      {children}
    </div>
  );
}
