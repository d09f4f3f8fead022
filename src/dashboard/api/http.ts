import { ServerError } from '@apollo/client';
import { authorization } from '../session/token.ts';

/** For uploads and exports, which travel beside GraphQL. They fail as it does, so `failureOf` reads them too. */
export async function send(path: string, init: RequestInit = {}): Promise<Response> {
  const response = await fetch(path, { ...init, headers: authorization() });
  if (response.ok) return response;
  throw new ServerError(response.statusText, { response, bodyText: await response.text() });
}

/** Posts files. `fetch` cannot say how much has been sent. */
export function sendFiles(
  path: string,
  files: FormData,
  onProgress: (share: number) => void,
): Promise<unknown> {
  const request = new XMLHttpRequest();
  request.open('POST', path);
  for (const [name, value] of Object.entries(authorization())) request.setRequestHeader(name, value);
  request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
  return new Promise<string>((resolve, reject) => {
    request.onerror = () => reject(new Error('The connection was lost.'));
    request.onload = () => {
      const { status, statusText, responseText: bodyText } = request;
      const headers = { 'content-type': request.getResponseHeader('content-type') ?? '' };
      if (status < 300) resolve(bodyText);
      else
        reject(new ServerError(statusText, { response: new Response(null, { status, headers }), bodyText }));
    };
    request.send(files);
  }).then((text) => JSON.parse(text) as unknown);
}
