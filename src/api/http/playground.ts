import { readdir, readFile } from 'node:fs/promises';
import express, { type Router } from 'express';
import { packageFile } from '../../runtime/settings.ts';

/** GraphiQL and the sample operations. They hold no data, so they need no token. */
export function playgroundRouter(): Router {
  const files = packageFile('dist', 'playground');
  return express
    .Router()
    .get('/playground', (_request, response) => {
      response.sendFile('index.html', { root: files });
    })
    .get('/playground/operations.json', async (_request, response) => {
      const folder = packageFile('schema', 'operations');
      const names = (await readdir(folder)).sort(new Intl.Collator('en', { numeric: true }).compare);
      response.json(await Promise.all(names.map((name) => readFile(`${folder}/${name}`, 'utf8'))));
    })
    .use('/playground', express.static(files));
}
