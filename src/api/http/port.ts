import { once } from 'node:events';
import { type AddressInfo, isIPv6, type Server } from 'node:net';
import { messageOf, UserError } from '../../domain/errors.ts';

/** Returns the URL at which this machine reaches it. */
export async function listen(server: Server, port: number, address: string): Promise<string> {
  try {
    await once(server.listen(port, address), 'listening');
  } catch (error) {
    const isBusy = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    const cause = isBusy
      ? `Port ${port} is in use, perhaps by another learnergraph. Stop that, or set`
      : `Cannot listen on port ${port} of ${address}: ${messageOf(error)}. Check LEARNERGRAPH_ADDRESS, or set`;
    throw new UserError('UNAVAILABLE', `${cause} LEARNERGRAPH_PORT to another port.`);
  }
  const host =
    address === '0.0.0.0' || address === '::' ? '127.0.0.1' : isIPv6(address) ? `[${address}]` : address;
  return `http://${host}:${(server.address() as AddressInfo).port}`;
}
