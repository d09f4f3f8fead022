import type { Progress } from '../domain/progress.ts';
import { AuditLog } from '../runtime/audit-log.ts';
import { type Engine, installEngines } from '../runtime/engines.ts';
import { checkJobSettings, redisUrl } from '../runtime/job-settings.ts';
import { acquireNeo4j } from '../runtime/neo4j/acquire.ts';
import { neo4jEngine } from '../runtime/neo4j/engine.ts';
import { externalNeo4j } from '../runtime/settings.ts';
import { Database } from '../store/database.ts';
import { databaseId } from '../store/jobs.ts';
import { migrate } from '../store/migrations.ts';
import { ErasureWatch } from './erasure-watch.ts';
import { OnRequest } from './on-request.ts';
import { JobQueue } from './queue.ts';
import type { RedisQueue } from './redis-queue.ts';
import { UploadDesk } from './uploads/desk.ts';

/** What the CLI and the API both work through. */
export interface Services {
  database: Database;
  queue: JobQueue;
  onRequest: OnRequest;
  erasures: ErasureWatch;
  auditLog: AuditLog;
  uploads: UploadDesk;
  /** Neo4j Browser, where the server is the managed one. */
  browserUrl: string | null;
  /** Resolves to the reason if the managed Neo4j stops by itself. */
  lost: Promise<Error>;
  /** Hears of faults that are not the user's. */
  onError: (error: unknown) => void;
  close(): Promise<void>;
}

export interface ServiceOptions {
  /** Engines to fetch in the same Maven call as Neo4j. */
  alsoInstall?: Engine[];
  progress: Progress;
  onError: (error: unknown) => void;
}

/** Fetches and starts Neo4j if need be, connects, and migrates. Connects to Redis too, if there is one. */
export async function openServices({
  alsoInstall = [],
  progress,
  onError,
}: ServiceOptions): Promise<Services> {
  checkJobSettings();
  await installEngines([...(externalNeo4j() ? [] : [neo4jEngine]), ...alsoInstall], progress);
  progress(0.9, externalNeo4j() ? 'Connecting to Neo4j' : 'Starting Neo4j');
  const auditLog = await AuditLog.open();
  const neo4j = await acquireNeo4j();
  let opened: Database | undefined;
  let redis: RedisQueue | null = null;
  const disconnect = async () => {
    await redis?.close();
    await opened?.close();
    await neo4j.release();
  };
  try {
    opened = await Database.open(neo4j.connection);
    await migrate(opened);
    redis = await openRedis(opened);
  } catch (error) {
    await disconnect();
    throw error;
  }

  const queue = new JobQueue(opened, onError, redis);
  // The managed Neo4j never comes back at the same address, so queries must not go on trying it.
  void neo4j.lost.then(() => {
    queue.halt();
    return opened.close();
  });
  const onRequest = new OnRequest(neo4j.connection);
  const erasures = new ErasureWatch(opened);
  erasures.onErasure(() => onRequest.forgetAll());
  const uploads = new UploadDesk({ database: opened, queue, onError });
  return {
    database: opened,
    uploads,
    queue,
    onRequest,
    erasures,
    auditLog,
    browserUrl: neo4j.browserUrl,
    lost: neo4j.lost,
    onError,
    async close() {
      await uploads.close();
      await Promise.all([queue.close(), onRequest.close()]);
      await disconnect();
    },
  };
}

/** BullMQ is loaded only where it is used. */
async function openRedis(database: Database): Promise<RedisQueue | null> {
  const url = redisUrl();
  if (!url) return null;
  const { RedisQueue } = await import('./redis-queue.ts');
  return RedisQueue.open(url, await databaseId(database));
}
