import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { layoutFaults, seriousFindings, watchForTrouble } from './browser.ts';
import { ONE_MEMBER } from './served.ts';

export const LIGHT = { ...ONE_MEMBER, repeats: 1 };

/** Gives these models of a store settings that train quickly. */
export function lightStore(folder, ...names) {
  mkdirSync(join(folder, 'settings'));
  for (const name of names) writeFileSync(join(folder, `settings/${name}.json`), JSON.stringify(LIGHT));
  return folder;
}

/** Every file under a folder, by its key. */
export function filesUnder(folder) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const paths = entries.map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [relative(folder, path), readFileSync(path)]));
}

/** The page at an address, with what a user does on it. `view` is whichever task is in sight. */
export async function openPage(browser, url, options = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 720 }, ...options });
  onTestFinished(async ({ task }) => {
    if (task.result.state === 'fail')
      console.error(`The page read:\n${(await page.innerText('main')).replace(/\s+/g, ' ')}`, trouble);
    await context.close();
  });
  context.setDefaultTimeout(45_000);
  const trouble = await watchForTrouble(context, new URL(url).origin);
  const page = await context.newPage();
  await page.goto(url);
  const view = page.locator('section:visible');
  const button = (name) => view.getByRole('button', { name, exact: typeof name === 'string' });
  const settled = () => view.locator('[aria-busy="true"]').waitFor({ state: 'detached' });

  return {
    page,
    view,
    trouble,
    button,
    see: (text) => view.getByText(text).first().waitFor(),
    async go(task) {
      await page.getByRole('navigation').getByRole('link', { name: task }).click();
      await page.getByRole('region', { name: task }).waitFor();
    },
    async drop(name, content) {
      await view.locator('.drop').waitFor();
      const dataTransfer = await page.evaluateHandle(
        ([fileName, text]) => {
          const transfer = new DataTransfer();
          transfer.items.add(new File([text], fileName));
          return transfer;
        },
        [name, content],
      );
      await page.dispatchEvent('h1', 'drop', { dataTransfer });
      await view.locator('.drop').getByText(name).waitFor();
    },
    async press(name) {
      await button(name).and(view.locator(':not([aria-disabled="true"])')).press('Enter');
    },
    async pick(label, value) {
      await view.getByLabel(label, { exact: true }).selectOption(value);
      await settled();
    },
    async type(label, text) {
      await view.getByLabel(label, { exact: true }).fill(text);
      await page.keyboard.press('Tab');
      await settled();
    },
    async download(name) {
      const [download] = await Promise.all([page.waitForEvent('download'), view.getByRole('link', { name }).click()]);
      return readFileSync(await download.path(), 'utf8');
    },
    async openReport() {
      const link = view.getByRole('link', { name: 'Open the report' }).first();
      const [report] = await Promise.all([context.waitForEvent('page'), link.click()]);
      const text = await report
        .locator('h1')
        .waitFor()
        .then(() => report.textContent('body'));
      await report.close();
      return text;
    },
    async expectInSight(locator) {
      await locator.waitFor();
      const isInSight = ({ y, height }) => y >= 0 && y + height <= page.viewportSize().height;
      await expect.poll(async () => isInSight(await locator.boundingBox())).toBe(true);
    },
  };
}

const LOOKS = [
  { width: 320, colorScheme: 'dark', media: 'screen' },
  { width: 768, colorScheme: 'light', media: 'screen' },
  { width: 700, colorScheme: 'dark', media: 'print' },
  { width: 1280, colorScheme: 'light', media: 'screen' },
];

/** Checks the page as it stands, narrow, wide, dark and printed. PICTURES names a folder to save each look in. */
export async function expectPresentable(page, state) {
  for (const { width, colorScheme, media } of LOOKS) {
    const look = `${state} ${media} ${width}`;
    await page.setViewportSize({ width, height: 720 });
    await page.emulateMedia({ colorScheme, media });
    const { PICTURES } = process.env;
    if (PICTURES) await page.screenshot({ path: join(PICTURES, `${look.replaceAll(' ', '-')}.png`), fullPage: true });
    expect.soft(await layoutFaults(page), look).toEqual([]);
    if (width === 320 || width === 1280) expect.soft(await seriousFindings(page), look).toEqual([]);
  }
}
