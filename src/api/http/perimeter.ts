// Which names the server answers to, and which pages may call it.
import type { IncomingMessage } from 'node:http';
import { isIP } from 'node:net';
import cors from 'cors';
import type { RequestHandler } from 'express';
import helmet from 'helmet';
import { UserError } from '../../domain/errors.ts';
import type { ServerSettings } from '../../runtime/server-settings.ts';

type Perimeter = Pick<ServerSettings, 'hosts' | 'origins'>;

const SELF = ["'self'"];

export function perimeter(settings: Perimeter): RequestHandler[] {
  return [
    helmet({
      contentSecurityPolicy: {
        useDefaults: false,
        directives: {
          defaultSrc: SELF,
          // The explorer's editor and the dashboard's components set styles as they draw.
          styleSrc: [...SELF, "'unsafe-inline'"],
          fontSrc: [...SELF, 'data:'],
          imgSrc: [...SELF, 'data:'],
          objectSrc: ["'none'"],
          baseUri: ["'none'"],
          formAction: SELF,
          frameAncestors: ["'none'"],
        },
      },
      // That is for the proxy which ends TLS to decide.
      strictTransportSecurity: false,
    }),
    (request, _response, next) => next(trespassOf(request, settings)),
    cors({ origin: settings.origins, exposedHeaders: ['Retry-After', 'Content-Disposition'], maxAge: 600 }),
  ];
}

/** Another site can point its own name at this address. It cannot do so with an IP address, so those are let in. */
export function trespassOf(
  { headers }: IncomingMessage,
  { hosts, origins }: Perimeter,
): UserError | undefined {
  const own = URL.parse(`http://${headers.host ?? ''}`);
  if (
    !own ||
    !(
      own.hostname === 'localhost' ||
      isIP(own.hostname.replace(/^\[|]$/g, '')) ||
      hosts.includes(own.hostname)
    )
  )
    return new UserError(
      'FORBIDDEN',
      'This server does not answer to that host name. Add it to LEARNERGRAPH_HOSTS.',
    );
  if (headers.origin === undefined || origins.includes(headers.origin)) return undefined;
  const page = URL.parse(headers.origin);
  // A proxy may have replaced the Host header.
  if (page && (page.host === own.host || (page.port === '' && hosts.includes(page.hostname))))
    return undefined;
  return new UserError(
    'FORBIDDEN',
    'Pages of that origin may not call this server. Add it to LEARNERGRAPH_ORIGINS.',
  );
}
