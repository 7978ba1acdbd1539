export type Child = Node | string | false | null | undefined;

/** An element. A string child is always text, never markup. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Record<string, string> = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  fill(made, ...children);
  return made;
}

export function fill(parent: Element, ...children: Child[]): void {
  parent.replaceChildren(...children.filter((child): child is Node | string => Boolean(child)));
}

export function byId<Found extends HTMLElement = HTMLElement>(id: string): Found {
  return document.getElementById(id) as Found;
}

export function notice(tone: 'good' | 'warn' | 'bad', title: string, ...children: Child[]): HTMLElement {
  return element('div', { class: `notice ${tone}` }, element('strong', {}, title), ...children);
}

export function paragraph(...children: Child[]): HTMLElement {
  return element('p', {}, ...children);
}

export function bullets(texts: string[]): Child {
  return texts.length > 0 && element('ul', {}, ...texts.map((text) => element('li', {}, text)));
}

/** Opens in a new tab, so that a half-filled form stays as it is. */
export function reportLink(name: string, version: string, text = 'Report'): HTMLElement {
  const href = `page/reports/${name}/${version}`;
  return element('a', { href, target: '_blank', 'aria-label': `${text}, version ${version}` }, text);
}
