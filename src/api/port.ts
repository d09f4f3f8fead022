import { once } from 'node:events';
import { type AddressInfo, createServer, type Server } from 'node:net';
import { messageOf, UserError } from '../domain/errors.ts';

const LOOPBACK = '127.0.0.1';

/** Listens on loopback, and returns the address. */
export async function listen(server: Server, port: number): Promise<string> {
  try {
    await once(server.listen(port, LOOPBACK), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isBusy
      ? `Port ${port} is in use, perhaps by another learnergraph. Stop that, or set`
      : `Cannot listen on port ${port}: ${messageOf(error)}. Set`;
    throw new UserError('UNAVAILABLE', `${cause} LEARNERGRAPH_PORT to another port.`);
  }
  return `http://${LOOPBACK}:${(server.address() as AddressInfo).port}`;
}

/** Fails now if `listen` would, before minutes go into importing and training. */
export async function requireFreePort(port: number): Promise<void> {
  const probe = createServer((socket) => socket.destroy());
  await listen(probe, port);
  await once(probe.close(), 'close');
}
