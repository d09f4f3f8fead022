// From asking for a view's address until every panel on it is drawn. The browser shares the cores with the server.
import type { Page } from 'playwright-core';
import { median } from '../../src/numeric/statistics.ts';
import type { Measurement } from './benchmark.ts';
import { launchChromium } from './chromium.ts';

/** One of OULAD's largest. */
const COURSE = 'FFF-2013J';
const RUNS = 5;
const CROWD = 30_000;
const FRAMES = 60;

export async function* measureViews(link: string, dataset: string): AsyncIterable<Measurement> {
  const browser = await launchChromium();
  try {
    const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
    const address = (path: string, more = {}) =>
      new URL(`${path}#${new URLSearchParams({ dataset, ...more }).toString()}`, link).href;
    const firstLink = async (path: string) =>
      new URL(String(await page.locator(`main a[href^="${path}#"]`).first().getAttribute('href')), link).href;
    await secondsToDraw(page, link);

    yield await timed(page, 'courses', address('/'));
    const card = await firstLink('/model');
    yield await timed(page, 'course', address('/course', { course: COURSE }));
    yield await timed(page, 'learner', await firstLink('/learner'));
    yield await timed(page, 'tiers', address('/course', { course: COURSE, tab: 'tiers' }));
    yield await timed(page, 'map', address('/map'));
    yield await timed(page, 'models', address('/models'));
    yield await timed(page, 'model-card', card);
    yield await timed(page, 'data', address('/data'));
    yield await zooming(page, address('/map'));
  } finally {
    await browser.close();
  }
}

/** Each run loads the page anew, so only the server and the browser's files are warm. */
async function timed(page: Page, view: string, address: string): Promise<Measurement> {
  const firstSeconds = await secondsToDraw(page, address);
  const runs: number[] = [];
  for (let run = 0; run < RUNS; run++) runs.push(await secondsToDraw(page, address));
  return {
    name: `dashboard-${view}`,
    ratio: null,
    seconds: median(runs),
    slowestSeconds: Math.max(...runs),
    firstSeconds,
  };
}

async function secondsToDraw(page: Page, address: string): Promise<number> {
  await page.goto('about:blank');
  await page.goto(address, { waitUntil: 'commit' });
  const drawn = await page.waitForFunction(
    () =>
      document.querySelector('h1') !== null &&
      !document.querySelector('[aria-busy=true]') &&
      performance.now(),
    null,
    { timeout: 300_000 },
  );
  const failures = await page.locator('[role=alert]').allInnerTexts();
  if (failures.length > 0) throw new Error(`${address} failed: ${failures.join(' ')}`);
  return Number(await drawn.jsonValue()) / 1000;
}

/** The time of a frame while the wheel turns. The map's points are repeated until there are `CROWD` of them. */
async function zooming(page: Page, address: string): Promise<Measurement> {
  await page.route('**/graphql', async (route) => {
    const json = (await (await route.fetch()).json()) as {
      data: { dataset?: { projection?: { columns: Record<string, unknown> } } };
    };
    const columns = json.data.dataset?.projection?.columns ?? {};
    for (const [name, values] of Object.entries(columns))
      if (Array.isArray(values))
        columns[name] = Array.from({ length: CROWD }, (_, row): unknown => values[row % values.length]);
    await route.fulfill({ json });
  });
  await secondsToDraw(page, address);
  const frames = await page
    .locator('canvas')
    .first()
    .evaluate(async (canvas, count) => {
      const { x, y, width, height } = canvas.getBoundingClientRect();
      const times: number[] = [];
      for (let frame = 0; frame < count; frame++) {
        const start = performance.now();
        // In and out again, so that nearly all points stay in sight.
        const deltaY = frame % 4 < 2 ? -40 : 40;
        canvas.dispatchEvent(
          new WheelEvent('wheel', {
            bubbles: true,
            cancelable: true,
            deltaY,
            clientX: x + width / 2,
            clientY: y + height / 2,
          }),
        );
        await new Promise(requestAnimationFrame);
        times.push(performance.now() - start);
      }
      return times;
    }, FRAMES);
  return {
    name: 'dashboard-map-zoom',
    ratio: null,
    points: CROWD,
    framesASecond: (1000 * FRAMES) / frames.reduce((a, b) => a + b),
  };
}
