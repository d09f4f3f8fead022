// All that is kept of a forgotten learner: a keyed hash, by which an import knows to leave them out.
import { UserError } from '../domain/errors.ts';
import { forgottenHash, secretCheck } from '../domain/learner-key.ts';
import { keySecret } from '../runtime/home.ts';
import type { Database } from './database.ts';

export class Forgotten {
  private constructor(
    private readonly database: Database,
    private readonly dataset: string,
    private readonly secret: string,
    private readonly hashes: Set<string>,
  ) {}

  /** Refuses a dataset whose hashes were made with another secret, since none of ours would match them. */
  static async open(database: Database, dataset: string): Promise<Forgotten> {
    const [stored, secret] = await Promise.all([read(database, dataset), keySecret()]);
    if (stored.secretCheck !== null && stored.secretCheck !== secretCheck(secret)) {
      throw new UserError(
        'UNAVAILABLE',
        `The keys in "${dataset}" were hashed with another secret, so its people would not be recognized. ` +
          'Set LEARNERGRAPH_KEY_SECRET to what the file secrets/keys holds in the home that made it. ' +
          'If that is lost, delete the dataset and import everything again.',
      );
    }
    return new Forgotten(database, dataset, secret, new Set(stored.hashes));
  }

  get size(): number {
    return this.hashes.size;
  }

  has(key: string): boolean {
    return this.hashes.has(this.hashOf(key));
  }

  async add(keys: string[]): Promise<void> {
    await this.database.write('forgetting/record', {
      dataset: this.dataset,
      secretCheck: secretCheck(this.secret),
      hashes: keys.map((key) => this.hashOf(key)),
    });
  }

  /** Returns how many of them had been forgotten. */
  async remove(keys: string[]): Promise<number> {
    const parameters = { dataset: this.dataset, hashes: keys.map((key) => this.hashOf(key)) };
    return (await this.database.write<{ count: number }>('forgetting/allow', parameters))[0].count;
  }

  private hashOf(key: string): string {
    return forgottenHash(this.secret, this.dataset, key);
  }
}

export async function countForgotten(database: Database, dataset: string): Promise<number> {
  return (await read(database, dataset)).hashes.length;
}

async function read(database: Database, dataset: string) {
  type Row = { secretCheck: string | null; hashes: string[] };
  return (
    (await database.read<Row>('forgetting/list', { dataset })).at(0) ?? { secretCheck: null, hashes: [] }
  );
}
