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
