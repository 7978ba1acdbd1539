import { useState } from 'preact/hooks';

// What is remembered lasts as long as the tab, and is never a patient's values.

export function recall<Value>(key: string): Value | undefined {
  const text = sessionStorage.getItem(key);
  return text === null ? undefined : JSON.parse(text);
}

export function remember(key: string, value: unknown): void {
  if (value === undefined) sessionStorage.removeItem(key);
  else sessionStorage.setItem(key, JSON.stringify(value));
}

/** State that survives a reload. */
export function useRemembered<Value>(key: string): [Value | undefined, (value: Value | undefined) => void] {
  const [value, setValue] = useState(() => recall<Value>(key));
  function set(next: Value | undefined): void {
    remember(key, next);
    setValue(next);
  }
  return [value, set];
}
