// From a format's actors to the identities that people are linked by. Display names never link anyone.
import { groupBy } from '../../domain/group-by.ts';
import { hashedKey, mboxSums } from '../../domain/learner-key.ts';
import type { StoredDataset } from '../../domain/stored-dataset.ts';
import { Directory } from '../exports/directory.ts';
import type { Memory } from '../exports/memory.ts';
import { type Identity, identityOf, whoOf } from '../exports/working-tables.ts';
import { contentOfKey } from '../identifying-keys.ts';
import type { Mapping } from '../mapping.ts';
import type { Stage } from '../stage.ts';
import { type Actor, unpackActor } from './format.ts';

/** `email` also holds whatever else must be hashed. */
type Person = Pick<Identity, 'id' | 'email'> & {
  aliases: string[];
  /** The id that `id` is the end of. */ iri?: string;
};

export class Actors {
  private people: Person[] = [];

  constructor(
    private readonly stage: Stage,
    private readonly memory: Memory,
    private readonly secret: string,
  ) {}

  /** Makes the table `actors`, of each `actor` and their `who`. */
  async identify(stored: StoredDataset): Promise<void> {
    const { stage, memory } = this;
    const rows = await stage.rows<{ actor: string; count: number }>(`
      SELECT actor, count(*)::INTEGER AS count FROM (
        SELECT actor FROM statements UNION ALL SELECT instructor FROM statements UNION ALL SELECT actor FROM listings)
      WHERE actor IS NOT NULL GROUP BY actor ORDER BY count(*) DESC, actor`);
    const listed = (await stage.rows<{ who: string }>('SELECT DISTINCT who FROM standings')).map(({ who }) =>
      identityOf(who),
    );
    const keys = new Set([
      ...(await stored.rosters()).flatMap(({ learners }) => learners),
      ...listed.flatMap(({ id }) => id ?? []),
    ]);
    const actors = rows.map(({ actor }) => unpackActor(actor));
    if (memory.sites.length === 0) {
      const counts = new Map<string, number>();
      for (const [index, { id, site }] of actors.entries())
        if (id && site) counts.set(site, (counts.get(site) ?? 0) + rows[index].count);
      memory.sites = [...counts]
        .sort((a, b) => b[1] - a[1])
        .slice(0, 1)
        .map(([site]) => site);
    }

    const own = actors.map((actor) => personOf(actor, memory.sites.at(0), keys));
    this.people = [
      ...own,
      ...listed.map(({ id, email }) => personOf({ id, email, site: null, alias: null })),
    ];
    this.recallAliases();
    const owners = this.ownersOfAliases();
    const identities = own.map((person, index) => {
      const [alias] = person.aliases;
      const { id, email } = isNamed(person) ? person : (owners.get(alias) ?? { id: null, email: alias });
      return { actor: rows[index].actor, id, email };
    });
    await stage.load('actors', { actor: 'VARCHAR', id: 'VARCHAR', email: 'VARCHAR' }, identities);
    await stage.run(
      `CREATE OR REPLACE TABLE actors AS SELECT actor, ${whoOf({ id: 'id', email: 'email' })} AS who FROM actors`,
    );
  }

  /** Keeps what the mapping asks for, and lets a later import know each learner by an alias alone. */
  async finish({ store = [] }: Mapping): Promise<void> {
    const { stage, memory } = this;
    const links = await stage.rows<{ who: string; key: string }>(
      'SELECT DISTINCT who, key FROM links WHERE key IN (SELECT learner FROM enrolled)',
    );
    const keys = new Map(
      links.map(({ who, key }) => [clueTo(personOf({ ...identityOf(who), site: null, alias: null })), key]),
    );
    const directory = new Directory(this.secret, [], memory.clues);
    for (const [alias, owner] of this.ownersOfAliases()) {
      const key = keys.get(clueTo(owner));
      if (key !== undefined) directory.correct('email', alias, directory.personOf(key));
    }
    // A forgotten learner's number is on no stored roster, and their IRI alone would bring them back.
    for (const person of this.people) {
      const key = keys.get(clueTo(person));
      if (person.iri !== undefined && key !== undefined)
        directory.learn('id', person.iri, directory.personOf(key));
    }
    memory.clues = directory.clues(keys.values());

    await stage.run(`DELETE FROM attributes WHERE name = 'email' AND NOT contains(value, '@')`);
    if (!store.includes('names')) return;
    await stage.run(`
      CREATE TABLE shown_names AS SELECT key, arg_max(actorName, {moment: moment, name: actorName}) AS name
      FROM (SELECT actor, actorName, moment FROM statements UNION ALL SELECT actor, actorName, 'infinity' FROM listings)
      JOIN actors USING (actor) JOIN (SELECT DISTINCT who, key FROM links) USING (who)
      WHERE actorName IS NOT NULL AND key IN (SELECT learner FROM enrollments) GROUP BY key;
      UPDATE learners SET name = shown.name FROM shown_names shown WHERE learners.key = shown.key AND learners.name IS NULL`);
    await stage.insert(
      'learners',
      'SELECT *, 0 AS file, 0 AS row FROM shown_names ANTI JOIN learners USING (key)',
    );
  }

  /** Someone who was stored under an alias keeps that key, now that more is known of them. */
  private recallAliases(): void {
    if (this.memory.clues.length === 0) return;
    const directory = new Directory(this.secret, [], this.memory.clues);
    for (const [alias, { id, email }] of this.ownersOfAliases()) {
      const [kind, text] = id === null ? (['email', email ?? ''] as const) : (['id', id] as const);
      const person = directory.personOf(hashedKey(this.secret, alias));
      if (directory.find('email', alias).includes(person) && directory.find(kind, text).length === 0)
        directory.learn(kind, text, person);
    }
    this.memory.clues = directory.clues([]);
  }

  /** An alias that several people have is nobody's. */
  private ownersOfAliases(): Map<string, Person> {
    const claims = this.people
      .filter(isNamed)
      .flatMap((person) => person.aliases.map((alias) => ({ alias, person })));
    return new Map(
      [...groupBy(claims, ({ alias }) => alias)]
        .filter(([, own]) => new Set(own.flatMap(({ person }) => person.id ?? [])).size <= 1)
        .map(([alias, own]) => [alias, (own.find(({ person }) => person.id !== null) ?? own[0]).person]),
    );
  }
}

function isNamed({ id, email }: Person): boolean {
  return id !== null || email !== null;
}

function clueTo({ id, email }: Person): string {
  return id === null ? `email ${email?.toLowerCase()}` : `id ${id}`;
}

/** `keys` are those of the rosters and the stored learners. */
function personOf({ id, site, email, alias }: Actor, homeSite?: string, keys = new Set<string>()): Person {
  const isAddress = id !== null && contentOfKey(id) === 'email';
  const address = (email ?? (isAddress ? id : null))?.replace(/^mailto:/i, '') ?? null;
  const aliases = [...(alias === null ? [] : [alias]), ...(address === null ? [] : mboxSums(address))];
  if (id === null || isAddress) return { id: null, email: address, aliases };
  const own = site === null || site === homeSite ? id : `${site}/${id}`;
  if (contentOfKey(id) === 'name' || /@|%40/.test(id)) return { id: null, email: address ?? own, aliases };
  // A roster gives the student number with which an IRI ends.
  const number = /^(?:https?|urn):.*[/:=]([^/:=]+)$/.exec(id)?.[1];
  const isNumbered = number !== undefined && !keys.has(own) && keys.has(number);
  return { ...(isNumbered ? { id: number, iri: own } : { id: own }), email: address, aliases };
}
