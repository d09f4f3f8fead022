import { on } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { Readable } from 'node:stream';
import busboy, { type Busboy, type FileInfo } from 'busboy';
import { messageOf, UserError } from '../../domain/errors.ts';
import type { IncomingFile } from '../../jobs/uploads/arrival.ts';

/** Hidden files count here, and a folder may bring many. */
const MOST_PARTS = 20_000;

/** The files of a multipart request, one after another. Each must be read to its end before the next comes. */
export async function* filesOf(request: IncomingMessage): AsyncIterable<IncomingFile> {
  const parser = parserFor(request);
  const fail = (cause: string) => parser.destroy(new Error(cause));
  parser
    .on('fieldsLimit', () => fail('it has a field that is no file'))
    .on('partsLimit', () => fail(`it has ${MOST_PARTS} parts or more`))
    // Whoever reads the file hears of the same error, unless the request was refused first.
    .on('file', (_field, content) => content.on('error', () => undefined))
    .on('error', () => undefined);
  const parts = on(parser, 'file', { close: ['close'] }) as AsyncIterable<
    [string, Readable, Partial<FileInfo>]
  >;
  const onClose = () => request.complete || fail('the client left');
  request.on('close', onClose).pipe(parser);
  if (request.destroyed) fail('the client left');
  try {
    for await (const [, content, { filename = '' }] of explaining(parts))
      yield { name: filename, content: explaining<Buffer>(content) };
  } finally {
    request.off('close', onClose).unpipe(parser);
  }
}

function parserFor({ headers }: IncomingMessage): Busboy {
  try {
    return busboy({
      headers,
      preservePath: true,
      defParamCharset: 'utf8',
      limits: { fields: 0, parts: MOST_PARTS },
    });
  } catch {
    throw new UserError(
      'BAD_USER_INPUT',
      'Send the files as multipart/form-data, as FormData and `curl -F` do.',
    );
  }
}

async function* explaining<Item>(items: AsyncIterable<Item>): AsyncIterable<Item> {
  try {
    yield* items;
  } catch (error) {
    throw new UserError(
      'BAD_USER_INPUT',
      `The upload cannot be read: ${messageOf(error)}. Nothing of it was kept.`,
    );
  }
}
