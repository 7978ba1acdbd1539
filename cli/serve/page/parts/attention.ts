/** Scrolls an element to the top of the window, unless it starts in the upper half already. */
export function bringIntoSight(element: HTMLElement | null): void {
  const top = element?.getBoundingClientRect().top ?? 0;
  if (top < 0 || top > innerHeight / 2) element?.scrollIntoView();
}

/** For the eye and for the keyboard alike. */
export function drawAttention(element: HTMLElement | null): void {
  element?.focus({ preventScroll: true });
  bringIntoSight(element);
}
