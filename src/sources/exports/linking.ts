// Finds one person across files: by id number, then e-mail address, then name within the course. It never guesses.
import { UserError } from '../../domain/errors.ts';
import { groupBy } from '../../domain/group-by.ts';
import { hashedKey } from '../../domain/learner-key.ts';
import { wordsOf } from '../csv-header.ts';
import { contentOfKey } from '../identifying-keys.ts';
import { type Directory, MOODLE_KEY } from './directory.ts';
import type { Identity } from './working-tables.ts';

/** All the rows of a course that say the same of who someone is. */
export interface Mention extends Identity {
  course: string | null;
  /** Whether it may bring in a person who is not known yet. */
  defines: boolean;
  isStaff: boolean;
  /** Whether one roster has it twice, so that a name alone would stand for two people. */
  isTwice: boolean;
  /** The first of its rows. */
  place: { file: number; row: number };
}

/** The user's word on whoever matches its other fields. A null `sameAs` leaves them out. */
export interface Override extends Identity {
  course: string | null;
  sameAs: string | null;
  place: string;
}

export type Problem = 'ambiguous' | 'unmatched' | 'staff' | 'overridden' | 'deleted';

export type Link = { key: string } | { key: null; problem: Problem; candidates: string[] };

const STRONG_CLUES = ['id', 'email', 'user'] as const;

/** A link for each mention, in their order. The directory learns from them. */
export function linkPeople(given: Mention[], overrides: Override[], directory: Directory): Link[] {
  const mentions = given.map(sorted);
  const linker = new Linker(directory, mentions);
  const overrideOf = overrideFinder(overrides.map(sorted));
  const [overridden, free] = [true, false].map((has) =>
    mentions.filter((each) => Boolean(overrideOf(each)) === has),
  );
  const strongest = (mention: Mention) => STRONG_CLUES.find((kind) => mention[kind] !== null) ?? 'name';
  // A file without courses may give the names of those whom a roster gives by id alone.
  const known = (kind: string, defines: boolean) =>
    free
      .filter((mention) => strongest(mention) === kind && mention.defines === defines)
      .sort((a, b) => Number(a.course !== null) - Number(b.course !== null));

  linker.link(known('id', true));
  const waiting = overridden.filter(
    (mention) => !linker.override(mention, overrideOf(mention) as Override, false),
  );
  linker.link(known('email', true));
  linker.link(known('name', true).filter((mention) => !linker.mayBeUser(mention)));
  for (const mention of waiting) linker.override(mention, overrideOf(mention) as Override, true);
  linker.link(known('id', false));
  linker.link(known('email', false));
  linker.linkUsers([...known('user', true), ...known('user', false)]);
  linker.link([...known('name', true), ...known('name', false)]);
  return mentions.map((mention) => linker.links.get(mention) as Link);
}

/** A column of ids may hold e-mail addresses or names. */
function sorted<Fields extends Identity>(identity: Fields): Fields {
  const content = identity.id === null ? 'id' : contentOfKey(identity.id);
  return content === 'id' ? identity : { ...identity, id: null, [content]: identity[content] ?? identity.id };
}

/** `García, Ana` is `Ana García`. */
function plainNameOf(name: string): string {
  return wordsOf(name).sort().join(' ') || name;
}

function nameClue({ course, name }: Pick<Mention, 'course' | 'name'>): string {
  return `${course} ${plainNameOf(name ?? '')}`;
}

/** An override is matched by the strongest thing that it gives, and by its course if that is only a name. */
function overrideFinder(overrides: Override[]): (mention: Mention) => Override | undefined {
  const cluesOf = (identity: Identity & { course: string | null }) => [
    ...STRONG_CLUES.flatMap((kind) =>
      identity[kind] === null ? [] : `${kind} ${identity[kind].toLowerCase()}`,
    ),
    ...(identity.name === null ? [] : [nameClue(identity), nameClue({ ...identity, course: null })]),
  ];
  const byClue = new Map(overrides.map((override) => [cluesOf(override)[0], override]));
  return (mention) =>
    byClue.size === 0 ? undefined : cluesOf(mention).flatMap((clue) => byClue.get(clue) ?? [])[0];
}

class Linker {
  readonly links = new Map<Mention, Link>();
  private readonly names = new Map<string, string>();
  private readonly namesakes: Map<string, Mention[]>;
  /** The addresses that one file gives to people of different names, such as an office's. */
  private readonly sharedAddresses: Set<string | undefined>;

  constructor(
    private readonly directory: Directory,
    mentions: Mention[],
  ) {
    const named = mentions.filter(
      ({ name, course, isStaff }) => name !== null && course !== null && !isStaff,
    );
    this.namesakes = groupBy(named, nameClue);
    const listed = mentions.filter(({ email, name }) => email !== null && name !== null);
    this.sharedAddresses = new Set(
      [...groupBy(listed, ({ place, email }) => `${place.file} ${email?.toLowerCase()}`).values()]
        .filter((own) => new Set(own.map(({ name }) => plainNameOf(name ?? ''))).size > 1)
        .map(([{ email }]) => email?.toLowerCase()),
    );
  }

  /** In a course without a roster, a row that gives only a name may be of someone whose other rows give Moodle's id. */
  mayBeUser(mention: Mention): boolean {
    return this.namesakesOf(mention).some(({ user, defines }) => user !== null && defines);
  }

  /** Returns whether it could be applied, which it cannot before the learner that it names is known. */
  override(mention: Mention, { sameAs, place }: Override, isLastChance: boolean): boolean {
    const { directory } = this;
    let person = null;
    if (sameAs !== null) {
      const people = this.byStrongClue(sorted({ id: sameAs, email: null, name: null, user: null }));
      const isNewId = mention.defines && contentOfKey(sameAs) === 'id';
      person = people.length === 1 ? people[0] : isNewId ? directory.add(sameAs) : null;
      if (person === null && !isLastChance) return false;
      if (person === null) {
        throw new UserError(
          'BAD_DATA',
          `In ${place}, "same as" is no learner's student number or e-mail address. Correct it, or write "nobody".`,
        );
      }
    }
    const kind = STRONG_CLUES.find((each) => mention[each] !== null);
    if (kind) directory.correct(kind, mention[kind] as string, person);
    if (person === null) this.fail(mention, 'overridden');
    else this.accept(mention, person);
    return true;
  }

  link(mentions: Mention[]): void {
    for (const mention of mentions.filter((each) => !this.links.has(each))) {
      const strong = this.byStrongClue(mention);
      const people = strong.length > 0 ? strong : this.byName(mention);
      const isClear = people.length === 1 && (strong.length > 0 || !this.hasRival(mention));
      const isNameAlone = STRONG_CLUES.every((kind) => mention[kind] === null);
      const doubles = strong.length === 0 && mention.defines ? this.underAnotherId(mention) : [];
      if (isNameAlone && mention.isTwice) this.fail(mention, 'ambiguous', people);
      else if (doubles.length > 0) this.fail(mention, 'ambiguous', doubles);
      else if (isClear) this.accept(mention, people[0]);
      else if (mention.defines && (people.length === 0 || mention.id !== null)) this.create(mention);
      else
        this.fail(mention, people.length > 0 ? 'ambiguous' : mention.isStaff ? 'staff' : 'unmatched', people);
    }
  }

  /** Moodle's id is the same in every course, so one course in which a name is clear settles it for all. */
  linkUsers(mentions: Mention[]): void {
    const users = [...groupBy(mentions, ({ user }) => user).values()].map((own) => {
      const known = this.byStrongClue(own[0]);
      const clear = own.filter((mention) => this.byName(mention).length === 1 && !this.hasRival(mention));
      const people =
        known.length > 0 ? known : [...new Set(clear.flatMap((mention) => this.byName(mention)))];
      return {
        own,
        people,
        isKnown: known.length > 0,
        candidates: own.flatMap((mention) => this.byName(mention)),
      };
    });
    const claims = groupBy(
      users.flatMap(({ people }) => people),
      (person) => person,
    );
    for (const { own, people, isKnown, candidates } of users) {
      const isClear = people.length === 1 && (isKnown || claims.get(people[0])?.length === 1);
      const isNew = people.length === 0 && candidates.length === 0 && own.some(({ defines }) => defines);
      const person = isClear ? people[0] : isNew ? this.directory.add(this.keyFor(own[0])) : null;
      for (const mention of own) {
        const problem = mention.isStaff
          ? 'staff'
          : candidates.length + people.length > 0
            ? 'ambiguous'
            : 'unmatched';
        if (person === null) this.fail(mention, problem, [...people, ...candidates]);
        else this.accept(mention, person);
      }
    }
  }

  private byStrongClue(identity: Identity): string[] {
    const { directory } = this;
    if (identity.id !== null) {
      const person = directory.personOf(identity.id);
      if (directory.keyOf(person) !== undefined) return [person];
    }
    for (const kind of STRONG_CLUES) {
      const text = identity[kind];
      const found = text === null ? [] : directory.find(kind, text);
      const people =
        kind === 'id' ? found : found.filter((person) => !this.contradicts(identity, person, ['id']));
      if (people.length > 0) return people;
    }
    // Another reader may have stored them under the hash of their address.
    const hashed =
      identity.email === null ? null : directory.personOf(hashedKey(directory.secret, identity.email));
    return hashed !== null &&
      directory.keyOf(hashed) !== undefined &&
      !this.contradicts(identity, hashed, ['id'])
      ? [hashed]
      : [];
  }

  /** Those whom an unknown id may stand for, as when a spreadsheet has made `1` of `001`. */
  private underAnotherId(mention: Mention): string[] {
    const { directory } = this;
    const { id, email, name } = mention;
    if (id === null) return [];
    const bare = (text: string | undefined) => text?.replace(/^0+/, '');
    const byAddress =
      email === null || this.sharedAddresses.has(email.toLowerCase()) ? [] : directory.find('email', email);
    const byName = name === null ? [] : directory.find('name', nameClue(mention));
    return [...byAddress, ...byName.filter((person) => bare(directory.keyOf(person)) === bare(id))];
  }

  private byName(mention: Mention): string[] {
    if (mention.name === null || mention.course === null || mention.isStaff) return [];
    return this.directory
      .find('name', nameClue(mention))
      .filter((person) => !this.contradicts(mention, person, STRONG_CLUES));
  }

  /** Whether the person is known by another clue of a kind that the identity gives. Its own have been tried. */
  private contradicts(
    identity: Identity,
    person: string,
    kinds: readonly (typeof STRONG_CLUES)[number][],
  ): boolean {
    return kinds.some((kind) => identity[kind] !== null && this.directory.isKnownBy(kind, person));
  }

  /** Whether someone else of that name in the course, who is not yet accounted for, could be meant as well. */
  private hasRival(mention: Mention): boolean {
    return this.namesakesOf(mention).some(
      (other) =>
        STRONG_CLUES.some(
          (kind) =>
            mention[kind] !== null &&
            other[kind] !== null &&
            other[kind].toLowerCase() !== mention[kind].toLowerCase(),
        ) && !this.isAccountedFor(other),
    );
  }

  private isAccountedFor(mention: Mention): boolean {
    const link = this.links.get(mention);
    return link ? link.key !== null || link.problem !== 'ambiguous' : this.byStrongClue(mention).length === 1;
  }

  private namesakesOf(mention: Mention): Mention[] {
    return this.namesakes.get(nameClue(mention)) ?? [];
  }

  private create(mention: Mention): void {
    this.accept(mention, this.directory.add(this.keyFor(mention)));
  }

  private keyFor({ id, email, name, user }: Mention): string {
    if (id === null && email === null && user !== null) return MOODLE_KEY + user;
    return id ?? hashedKey(this.directory.secret, email ?? name ?? '');
  }

  private accept(mention: Mention, person: string): void {
    const { directory } = this;
    // Under their own key, it is the list of deleted learners that keeps someone out, or lets them back in.
    if (mention.defines && directory.keyOf(person) === undefined) {
      const own = [mention, { ...mention, id: null }]
        .map((each) => this.keyFor(each))
        .find((each) => directory.personOf(each) === person);
      if (own !== undefined) directory.add(own);
    }
    const key = directory.keyOf(person);
    for (const kind of STRONG_CLUES) {
      const text = mention[kind];
      // A row that was linked by a weaker clue does not make its mistyped id or address known.
      if (text !== null && text !== key && (mention.defines || kind === 'user'))
        directory.learn(kind, text, person);
    }
    if (mention.defines) {
      const name = mention.name ?? this.names.get(person) ?? null;
      if (name !== null) this.names.set(person, name);
      if (name !== null && mention.course !== null)
        directory.learn('name', nameClue({ ...mention, name }), person);
    }
    if (key === undefined) this.fail(mention, 'deleted');
    else this.links.set(mention, { key });
  }

  private fail(mention: Mention, problem: Problem, people: string[] = []): void {
    const candidates = [...new Set(people)].flatMap((person) => this.directory.keyOf(person) ?? []).sort();
    this.links.set(mention, { key: null, problem, candidates });
  }
}
