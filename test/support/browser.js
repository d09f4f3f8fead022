import axe from 'axe-core';
import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { launchChromium } from '../../scripts/bench/chromium.ts';

/** One Chromium for a test file. It reaches nothing but `server`. */
export function useBrowser(server) {
  let chromium;
  beforeAll(async () => {
    chromium = await launchChromium();
  });
  afterAll(() => chromium.close());
  return {
    /** A new visitor. `problems` gathers console errors, dialogs and requests to other hosts, from all of their tabs. */
    async open(path, options) {
      const context = await chromium.newContext({
        baseURL: server.url,
        viewport: { width: 1440, height: 900 },
        reducedMotion: 'reduce',
        ...options,
      });
      onTestFinished(() => context.close());
      context.setDefaultTimeout(60_000);
      const problems = [];
      await context.route(
        (url) => url.origin !== server.url,
        (route) => {
          problems.push(`requested ${route.request().url()}`);
          return route.abort();
        },
      );
      context.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
      context.on('weberror', (failure) => problems.push(failure.error().message));
      context.on('dialog', (dialog) => {
        problems.push(`asked "${dialog.message()}"`);
        return dialog.dismiss();
      });
      const page = await context.newPage();
      await page.goto(path);
      return { page, problems };
    },
  };
}

/** Resolves once a view of the dashboard has nothing left to load or draw. */
export function drawn(page) {
  return page.waitForFunction(
    () => globalThis.document.querySelector('main') && !globalThis.document.querySelector('[aria-busy=true]'),
  );
}

/** The serious and critical ones. */
export async function accessibilityFaults(page) {
  if (await page.evaluate(() => !globalThis.axe)) await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => globalThis.axe.run({ resultTypes: ['violations'] }));
  return violations
    .filter(({ impact }) => impact === 'serious' || impact === 'critical')
    .map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`);
}
