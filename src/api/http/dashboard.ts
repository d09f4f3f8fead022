import express, { type Router } from 'express';
import { packageFile } from '../../runtime/settings.ts';

/** As in the dashboard's own router. */
const VIEWS = ['/', '/course', '/learner', '/map', '/models', '/model', '/experiment', '/data'];

/** The dashboard's files. They hold no data, so they need no token. */
export function dashboardRouter(): Router {
  const files = packageFile('dist', 'dashboard');
  return express
    .Router()
    .get(VIEWS, (_request, response) => {
      response.sendFile('index.html', { root: files });
    })
    .use('/dashboard/hashed', express.static(`${files}/hashed`, { immutable: true, maxAge: '1y' }))
    .use('/dashboard', express.static(files, { index: false }));
}
