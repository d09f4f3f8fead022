import { Redis } from 'ioredis';
import { messageOf, UserError } from '../domain/errors.ts';

const TIMEOUT_MS = 5000;
const RECONNECT_MS = 500;

/** A client that has reached a suitable server, and that reconnects from then on. */
export async function connectRedis(url: string): Promise<Redis> {
  if (
    !/^rediss?:\/\/[^/?#]+(\/\d*)?(\?[^@#]*)?$/.test(url) ||
    !URL.canParse(url) ||
    /%(?![\da-f]{2})/i.test(url)
  ) {
    throw new UserError(
      'BAD_USER_INPUT',
      'REDIS_URL must look like redis://:password@host:6379/0, or begin with rediss:// for TLS. In a password, percent-encode / ? # and %.',
    );
  }
  const client = new Redis(url, {
    lazyConnect: true,
    connectTimeout: TIMEOUT_MS,
    commandTimeout: TIMEOUT_MS,
    retryStrategy: () => RECONNECT_MS,
    // BullMQ demands it.
    maxRetriesPerRequest: null,
  });
  // The cause comes as an event, and `connect` only says that the connection closed.
  const failed = new Promise<never>((_, reject) => client.on('error', reject));
  try {
    await Promise.race([failed, client.connect()]);
    const policy = /^maxmemory_policy:(\S+)/m.exec(await Promise.race([failed, client.info('memory')]))?.[1];
    if (policy === undefined || policy === 'noeviction') return client;
    throw new UserError(
      'UNAVAILABLE',
      `Redis at ${addressOf(client)} evicts keys (${policy}), which would corrupt the queue. Set its maxmemory-policy to noeviction.`,
    );
  } catch (error) {
    client.disconnect();
    throw error instanceof UserError ? error : redisFailure(client, error);
  }
}

/** It keeps no `cause`: the client's errors hold the command that failed, which may be the one with the password. */
export function redisFailure(client: Redis, error: unknown): UserError {
  const { password } = client.options;
  // A host with several addresses fails with one error for each, and no message of its own.
  const text = messageOf(error instanceof AggregateError ? error.errors[0] : error).replace(/\.$/, '');
  const detail = password ? text.replaceAll(password, '…') : text;
  return new UserError(
    'UNAVAILABLE',
    /^(WRONGPASS|NOAUTH)/.test(text)
      ? `Redis at ${addressOf(client)} refused the password. Check the user and password in REDIS_URL.`
      : `Cannot use Redis at ${addressOf(client)}: ${detail}. Check that it is running and that REDIS_URL is right.`,
  );
}

function addressOf({ options }: Redis): string {
  return `${options.host}:${options.port}`;
}
