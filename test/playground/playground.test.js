import { expect, it } from 'vitest';
import { useBrowser } from '../support/browser.js';
import { TOKEN, useServer } from '../support/server.js';
import { useServices } from '../support/services.js';

const app = useServices();
const server = useServer(app);
const browser = useBrowser(server);

it('case 18: works, with its sample queries, in a browser that reaches nothing but the server', async () => {
  const name = await app.importOulad({}, '0 <b>first</b>');
  const { page, problems } = await browser.open(`/playground?token=${TOKEN}`);
  await page.getByText('query Overview').waitFor();
  expect(page.url()).toBe(`${server.url}/playground`);
  const tabs = await page.getByRole('list', { name: 'Select active operation' }).innerText();
  for (const title of ['Overview', 'MostAtRisk', 'OneLearner', 'Embeddings', 'ModelQuality', 'Train'])
    expect(tabs).toContain(title);

  await page.getByRole('button', { name: 'Run operation' }).click();
  await page.getByText(`"${name}"`).waitFor();

  const stored = (kind) => page.evaluate((storage) => JSON.stringify(globalThis[storage]), kind);
  await expect.poll(() => stored('sessionStorage')).toContain('query Overview');
  expect(await stored('localStorage')).not.toContain('Overview');
  expect(problems).toEqual([]);
});
