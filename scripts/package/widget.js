import assert from 'node:assert/strict';
import { once } from 'node:events';
import path from 'node:path';
import { execa } from 'execa';
import express from 'express';
import { chromium } from 'playwright-core';
import { root } from './installation.js';

const folder = path.join(root, 'examples', 'widget');

export async function compileWidget() {
  const run = execa({ cwd: folder, preferLocal: true });
  await run`gql-tada generate output --output generated/schema.d.ts`;
  await run`tsc`;
  await run`esbuild main.tsx --bundle --outdir=generated`;
}

/** On another origin than the API's, as an institution's own page would be. */
export async function servePage() {
  const server = express().use(express.static(folder)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = /** @type {import('node:net').AddressInfo} */ (server.address());
  return { origin: `http://127.0.0.1:${port}`, close: () => server.close() };
}

/**
 * @param {string} origin
 * @param {Record<'api' | 'token' | 'dataset' | 'course', string>} settings
 * @param {string[]} riskiest The names of the first ten.
 */
export async function checkWidget(origin, settings, riskiest) {
  const executablePath = process.env.CHROMIUM_PATH ?? (await execa`which chromium`).stdout;
  const browser = await chromium.launch({ executablePath });
  try {
    const page = await browser.newPage();
    page.setDefaultTimeout(90_000);
    /** @type {{ operationName: string }[]} */
    const sent = [];
    page.on('request', (request) => request.method() === 'POST' && sent.push(request.postDataJSON()));
    await page.goto(`${origin}/#${new URLSearchParams(settings)}`);

    const rows = page.getByRole('listitem');
    await page.getByRole('button', { name: 'More' }).click();
    await rows.nth(9).waitFor();
    assert.deepEqual(await rows.locator('strong').allTextContents(), riskiest);
    assert.match(await rows.first().innerText(), /\d+% \w.{10}/);

    await rows.nth(6).getByRole('button').click();
    await rows.nth(6).getByText('contacted').waitFor();
    assert.equal(await rows.count(), 10);
    assert.deepEqual(
      sent.map(({ operationName }) => operationName),
      ['AtRisk', 'AtRisk', 'Contact'],
    );
  } finally {
    await browser.close();
  }
}
