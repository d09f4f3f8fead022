// Who is known by what. It holds keyed hashes alone, so that it can be kept from one import to the next.
import { hashedKey, isHashedKey } from '../../domain/learner-key.ts';
import type { Memory } from './memory.ts';

export type ClueKind = 'id' | 'email' | 'user' | 'name';

/** The key of someone who is known only from Moodle's log. */
export const MOODLE_KEY = 'moodle-';

/** A `person` is the hash of a key. One whose key is not known was stored once, and has been deleted. */
export class Directory {
  private readonly keys = new Map<string, string>();
  private readonly people = new Map<string, Set<string>>();
  private readonly kinds = new Map<string, Set<string>>();
  private readonly hashes = new Map<string, string>();

  constructor(
    readonly secret: string,
    storedKeys: Iterable<string>,
    private readonly remembered: Memory['clues'],
  ) {
    for (const key of storedKeys) this.add(key);
    for (const { clue, person } of remembered) this.note(clue, person);
  }

  /** Keys that differ in case alone are different people, and the hash would take them for one. */
  personOf(key: string): string {
    return this.hash(Buffer.from(key).toString('hex'));
  }

  add(key: string): string {
    const person = this.personOf(key);
    this.keys.set(person, key);
    return person;
  }

  keyOf(person: string): string | undefined {
    return this.keys.get(person);
  }

  find(kind: ClueKind, text: string): string[] {
    return [...(this.people.get(this.clueOf(kind, text)) ?? [])];
  }

  learn(kind: ClueKind, text: string, person: string): void {
    this.note(this.clueOf(kind, text), person);
  }

  /** `learn`, and forget whoever else was known by it. */
  correct(kind: ClueKind, text: string, person: string | null): void {
    const clue = this.clueOf(kind, text);
    for (const other of this.people.get(clue) ?? []) this.kinds.get(other)?.delete(kind);
    this.people.delete(clue);
    if (person !== null) this.note(clue, person);
  }

  isKnownBy(kind: ClueKind, person: string): boolean {
    const key = this.keys.get(person);
    if (kind === 'id' && key !== undefined && !isHashedKey(key) && !key.startsWith(MOODLE_KEY)) return true;
    return this.kinds.get(person)?.has(kind) ?? false;
  }

  /** The clues to those who are enrolled, and to those who were, so that a deleted learner is still recognized. */
  clues(enrolled: Iterable<string>): Memory['clues'] {
    const kept = new Set([
      ...Array.from(enrolled, (key) => this.personOf(key)),
      ...this.remembered.map(({ person }) => person),
    ]);
    return [...this.people].flatMap(([clue, people]) =>
      [...people].filter((person) => kept.has(person)).map((person) => ({ clue, person })),
    );
  }

  private note(clue: string, person: string): void {
    this.people.set(clue, (this.people.get(clue) ?? new Set<string>()).add(person));
    this.kinds.set(person, (this.kinds.get(person) ?? new Set<string>()).add(clue.split(' ')[0]));
  }

  private clueOf(kind: ClueKind, text: string): string {
    return `${kind} ${this.hash(`${kind} ${text}`)}`;
  }

  private hash(text: string): string {
    const hash = this.hashes.get(text) ?? hashedKey(this.secret, text);
    this.hashes.set(text, hash);
    return hash;
  }
}
