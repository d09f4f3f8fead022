import { readFileSync } from 'node:fs';
import neo4j, {
  type Config,
  type Driver,
  type ManagedTransaction,
  Neo4jError,
  type Session,
  type SessionConfig,
  type Transaction,
} from 'neo4j-driver';
import { messageOf, UserError } from '../domain/errors.ts';
import { type Neo4jConnection, packageFile } from '../runtime/settings.ts';
import { explainWriteFailure, isOutage, writeOnce } from './faults.ts';

/** Whole numbers go as floats, so queries apply `toInteger`. A `bigint` goes as an integer. */
export type Parameters = Record<string, unknown>;

/** Runs the query in `cypher/store/<name>.cypher`. `labels` take the place of its `$LABELS`, which no parameter can. */
export type RunQuery = <Row = never>(
  name: string,
  parameters?: Parameters,
  labels?: string[],
) => Promise<Row[]>;

/** Reads results of any length, and tells integers from floats by giving them as `bigint`. */
export interface ExactReader {
  stream<Row>(name: string, parameters?: Parameters, labels?: string[]): AsyncGenerator<Row>;
  close(): Promise<void>;
}

const STREAMED_ROWS = 1000;

const queries = new Map<string, string>();

function queryNamed(name: string, labels?: string[]): string {
  const query = queries.get(name) ?? readFileSync(packageFile('cypher', 'store', `${name}.cypher`), 'utf8');
  queries.set(name, query);
  return labels ? query.replace('$LABELS', () => labels.map(quotedLabel).join(':')) : query;
}

/** Cypher reads \u0060 as a backtick even between backticks, so a backslash must be escaped too. */
function quotedLabel(label: string): string {
  return `\`${label.replaceAll('\\', '\\u005C').replaceAll('`', '``')}\``;
}

/** Owns the driver, its sessions and its errors. */
export class Database {
  /** How many of the store's queries have been sent. */
  queryCount = 0;
  private readonly bookmarkManager = neo4j.bookmarkManager();

  private constructor(
    private readonly driver: Driver,
    readonly connection: Neo4jConnection,
  ) {}

  static async open(connection: Neo4jConnection): Promise<Database> {
    let driver: Driver | undefined;
    try {
      // Every integer that is stored is below 2^53.
      driver = driverFor(connection, { disableLosslessIntegers: true });
      await driver.getServerInfo({ database: connection.database });
      return new Database(driver, connection);
    } catch (error) {
      await driver?.close();
      throw cannotConnect(connection, error);
    }
  }

  read: RunQuery = (name, parameters) =>
    this.inSession((session) =>
      session.executeRead((transaction) => this.runner(transaction)(name, parameters)),
    );

  write: RunQuery = (name, parameters, labels) => this.transaction((run) => run(name, parameters, labels));

  /** All of `work` or none. It runs again after a deadlock, so it must have no other effect. */
  transaction<Result>(work: (run: RunQuery) => Promise<Result>, timeout?: number): Promise<Result> {
    return this.inSession((session) =>
      writeOnce(session, (transaction) => work(this.runner(transaction)), timeout),
    );
  }

  /** For a query that commits as it goes, with `IN TRANSACTIONS`. */
  async writeInBatches(name: string, parameters: Parameters): Promise<void> {
    await this.inSession((session) => this.runner(session)(name, parameters));
  }

  /** For a migration's statements, which are not files of their own. */
  async alter(statement: string): Promise<void> {
    await this.inSession((session) => session.executeWrite((transaction) => transaction.run(statement)));
  }

  /**
   * A read transaction that is never retried or committed, for Cypher that a user wrote. It has a connection of its own,
   * which can be broken without harm. Integers come as `bigint`, because such a query can compute any.
   */
  async readApart<Result>(
    { timeout, fetchSize }: { timeout: number; fetchSize: number },
    use: (transaction: Transaction) => Promise<Result>,
  ): Promise<Result> {
    const driver = driverFor(this.connection, { useBigInt: true });
    try {
      return await this.inSession(
        async (session) => use(await session.beginTransaction({ timeout })),
        driver,
        {
          defaultAccessMode: neo4j.session.READ,
          fetchSize,
        },
      );
    } finally {
      await driver.close();
    }
  }

  exactReader(): ExactReader {
    const { bookmarkManager, connection } = this;
    const driver = driverFor(connection, { useBigInt: true });
    const config = { database: connection.database, bookmarkManager, fetchSize: STREAMED_ROWS };
    return {
      async *stream<Row>(name: string, parameters?: Parameters, labels?: string[]) {
        const session = driver.session({ ...config, defaultAccessMode: neo4j.session.READ });
        try {
          for await (const record of session.run(queryNamed(name, labels), parameters))
            yield record.toObject() as Row;
        } catch (error) {
          throw isOutage(error) ? cannotConnect(connection, error) : error;
        } finally {
          await session.close();
        }
      },
      close: () => driver.close(),
    };
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private runner(transaction: Pick<ManagedTransaction, 'run'>): RunQuery {
    return async <Row>(name: string, parameters?: Parameters, labels?: string[]) => {
      this.queryCount += 1;
      const { records } = await transaction.run(queryNamed(name, labels), parameters);
      return records.map((record) => record.toObject() as Row);
    };
  }

  private async inSession<Result>(
    use: (session: Session) => Promise<Result>,
    driver = this.driver,
    config: Pick<SessionConfig, 'fetchSize' | 'defaultAccessMode'> = { fetchSize: -1 },
  ): Promise<Result> {
    const { bookmarkManager, connection } = this;
    const session = driver.session({ database: connection.database, bookmarkManager, ...config });
    try {
      return await use(session);
    } catch (error) {
      throw isOutage(error) ? cannotConnect(connection, error) : explainWriteFailure(error);
    } finally {
      await session.close();
    }
  }
}

function driverFor(
  { uri, username, password }: Neo4jConnection,
  integers: Pick<Config, 'useBigInt' | 'disableLosslessIntegers'>,
): Driver {
  return neo4j.driver(uri, neo4j.auth.basic(username, password), {
    ...integers,
    connectionTimeout: 10_000,
    connectionAcquisitionTimeout: 20_000,
    notificationFilter: { minimumSeverityLevel: 'OFF' },
    telemetryDisabled: true,
  });
}

function cannotConnect({ uri, username }: Neo4jConnection, cause: unknown): UserError {
  const place = uri.replace(/\/\/.*@/, '//');
  if (cause instanceof Neo4jError && cause.code.startsWith('Neo.ClientError.Security.')) {
    const message = `Neo4j at ${place} refused the user "${username}". Check NEO4J_USERNAME and NEO4J_PASSWORD.`;
    return new UserError('UNAVAILABLE', message, { cause });
  }
  // The driver puts several sentences of general advice before the cause.
  const detail = messageOf(cause)
    .replace(/^.*Caused by: /s, '')
    .replaceAll(uri, place)
    .replace(/\.?\s*$/, '');
  return new UserError(
    'UNAVAILABLE',
    `Cannot reach Neo4j at ${place}: ${detail}. Check that it is running and that NEO4J_URI is right, or unset NEO4J_URI to use the managed one.`,
    { cause },
  );
}
