import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import axe from 'axe-core';
import { chromium } from 'playwright-core';

/** The Chromium that `CHROMIUM` names, or the one on the PATH. */
export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).flatMap((folder) =>
    ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)),
  );
  const executablePath = process.env.CHROMIUM ?? onPath.find((path) => existsSync(path));
  if (!executablePath) throw new Error('These tests need Chromium. Put it on the PATH, or name it in CHROMIUM.');
  return chromium.launch({ executablePath, args: ['--disable-gpu', '--disable-quic'] });
}

/** Collects console errors, dialogs and requests to anywhere but `origin`, from every page of the context. */
export async function watchForTrouble(context, origin) {
  const trouble = [];
  context.on('console', (message) => message.type() === 'error' && trouble.push(message.text()));
  context.on('weberror', (failure) => trouble.push(failure.error().message));
  context.on('dialog', (dialog) => {
    trouble.push(`dialog: ${dialog.message()}`);
    dialog.dismiss();
  });
  await context.route(
    (url) => url.origin !== origin,
    (route) => {
      trouble.push(`outside request: ${route.request().url()}`);
      route.abort();
    },
  );
  return trouble;
}

/** What axe finds serious or critical. */
export async function seriousFindings(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate('axe.run({ resultTypes: ["violations"] })');
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes.map(({ target }) => target).join(', ')}`);
}

/** Text that leaves the window or its table cell, or that lies on other text. */
export function layoutFaults(page) {
  return page.evaluate(() => {
    const faults = document.documentElement.scrollWidth > innerWidth ? ['the page scrolls sideways'] : [];
    const boxes = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const node = texts.currentNode;
      const { parentElement: parent, textContent: text } = node;
      if (!text.trim() || !parent.checkVisibility() || parent.closest('option')) continue;
      const range = document.createRange();
      range.selectNodeContents(node);
      const frame = parent.closest('td, th, .panel, section, body').getBoundingClientRect();
      for (const box of range.getClientRects()) {
        if (box.left < frame.left - 1 || box.right > frame.right + 1) faults.push(`"${text}" sticks out`);
        const under = boxes.find(
          (other) =>
            other.node !== node &&
            Math.min(box.right, other.box.right) - Math.max(box.left, other.box.left) > 1 &&
            Math.min(box.bottom, other.box.bottom) - Math.max(box.top, other.box.top) > 3,
        );
        if (under) faults.push(`"${text}" lies on "${under.node.textContent}"`);
        boxes.push({ node, box });
      }
    }
    return faults;
  });
}
