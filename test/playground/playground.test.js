import { execaSync } from 'execa';
import { chromium } from 'playwright-core';
import { expect, it, onTestFinished } from 'vitest';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);

function findBrowser() {
  const names = [process.env.CHROMIUM_PATH, 'chromium', 'chromium-browser', 'google-chrome'].filter(Boolean);
  const found = names.map((name) => execaSync('which', [name], { reject: false }).stdout).find(Boolean);
  if (!found)
    throw new Error(
      'This test needs Chromium. Install it (sudo apt install chromium), or set CHROMIUM_PATH.',
    );
  return found;
}

it('case 18: works, with its sample queries, in a browser that reaches nothing but the server', async () => {
  const name = await app.importOulad({}, '0 <b>first</b>');
  const browser = await chromium.launch({
    executablePath: findBrowser(),
    args: ['--disable-background-networking'],
  });
  onTestFinished(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1600, height: 900 } });
  const problems = [];
  await context.route(
    (url) => url.origin !== server.url,
    (route) => {
      problems.push(`requested ${route.request().url()}`);
      return route.abort();
    },
  );
  const page = await context.newPage();
  page.on('console', (message) => message.type() === 'error' && problems.push(message.text()));
  page.on('pageerror', (error) => problems.push(error.message));

  await page.goto(`${server.url}/?token=${TOKEN}`);
  await page.getByText('query Overview').waitFor();
  expect(page.url()).toBe(`${server.url}/playground`);
  const tabs = await page.getByRole('list', { name: 'Select active operation' }).innerText();
  for (const title of ['Overview', 'MostAtRisk', 'OneLearner', 'Embeddings', 'ModelQuality', 'Train'])
    expect(tabs).toContain(title);

  await page.getByRole('button', { name: 'Run operation' }).click();
  await page.getByText(`"${name}"`).waitFor();
  expect(problems).toEqual([]);
});
