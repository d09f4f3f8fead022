import { type ErrorRequestHandler, type Request, type Response, Router } from 'express';
import { UserError } from '../../domain/errors.ts';
import type { Services } from '../../jobs/services.ts';
import { filesBelow, filesFolder, type Upload } from '../../jobs/uploads/folders.ts';
import { filesOf } from './multipart.ts';

/** A client that is still sending reads no answer from a closed connection, so the rest is dropped for a while first. */
const LINGER_MS = 5000;

/** Serves `POST ?dataset=NAME`, which makes an upload, and `POST /ID`, which adds to one. */
export function uploadRouter({ uploads }: Services): Router {
  uploads.keepSwept();
  const declaredBytes = (request: Request) => Number(request.headers['content-length'] ?? 0);
  return Router()
    .post('/', async (request, response) => {
      const { dataset } = request.query;
      if (dataset === undefined)
        throw new UserError(
          'BAD_USER_INPUT',
          'Add ?dataset=NAME to the address: the dataset to create, or to add to.',
        );
      await answer(
        response.status(201),
        await uploads.create(dataset, filesOf(request), declaredBytes(request)),
      );
    })
    .post('/:id', async (request, response) => {
      await answer(response, await uploads.add(request.params.id, filesOf(request), declaredBytes(request)));
    })
    .use(dropTheRest);
}

async function answer(response: Response, { id, dataset, createdAt, expiresAt }: Upload): Promise<void> {
  const files = await filesBelow(filesFolder(id));
  response.json({ id, dataset, createdAt, expiresAt, files });
}

const dropTheRest: ErrorRequestHandler = (error, request, _response, next) => {
  setTimeout(() => request.complete || request.socket.destroy(), LINGER_MS).unref();
  request.resume();
  next(error);
};
