// What an import worked out that the next one needs, since next week's files need not repeat this week's.
import type { Mapping } from '../mapping.ts';
import type { Run } from './calendar.ts';
import { Directory } from './directory.ts';

/** People appear in it only as keyed hashes, both what they are known by and their keys. */
export interface Memory {
  /** The mapping, less its courses. There is at most one. */
  mappings: Mapping[];
  runs: Run[];
  modules: { module: string; course: string }[];
  items: { item: string; course: string | null; name: string }[];
  clues: { clue: string; person: string }[];
  /** The hashes of teachers' names and Moodle ids, each with its run. */
  staff: string[];
  discussions: { discussion: string; person: string }[];
  /** Those that no gradebook has had a mark for yet. */
  gradings: { course: string; person: string; item: string; type?: string | null; moment: string }[];
  /** The ids of voided statements, as in a log. */
  voided: number[];
  /** The site whose account names are keys as they stand. There is at most one. */
  sites: string[];
  moves: (Move & { course: string; person: string })[];
  /** The last statements of the viewings that the next export may carry on. */
  playback: (Playback & { person: string })[];
}

/** A statement by which someone joined or left a run, or was given a result in it. */
export interface Move {
  /** To `return` is to join again, which says nothing of when they first did. */
  act: 'join' | 'return' | 'leave' | 'pass' | 'fail';
  /** Null for a record without an id, which cannot be voided. */
  statement: number | null;
  moment: string | null;
  grade: number | null;
}

export interface Playback {
  /** A keyed hash of whose it is, and of which video. */
  viewing: string;
  instant: string;
  act: string | null;
  position: number | null;
  target: number | null;
  segments: string | null;
  isResumable: boolean | null;
}

/** Each entry is a text of its own, because Neo4j's driver is slow to read one that is long. */
export function packMemory(memory: Memory): string[] {
  return (Object.entries(memory) as [string, unknown[]][]).flatMap(([list, items]) =>
    items.map((item) => JSON.stringify([list, item])),
  );
}

export function unpackMemory(entries: string[]): Memory {
  const memory: Memory = {
    mappings: [],
    runs: [],
    modules: [],
    items: [],
    clues: [],
    staff: [],
    discussions: [],
    gradings: [],
    voided: [],
    sites: [],
    moves: [],
    playback: [],
  };
  for (const entry of entries) {
    const [list, item] = JSON.parse(entry) as [keyof Memory, unknown];
    (memory[list] as unknown[]).push(item);
  }
  return memory;
}

/** The clues stay: without them the next export would bring the same people back under other keys. */
export function memoryWithout(entries: string[], keys: string[], secret: string): string[] {
  const directory = new Directory(secret, new Set(), []);
  const gone = new Set(keys.map((key) => directory.personOf(key)));
  const memory = unpackMemory(entries);
  return packMemory({
    ...memory,
    discussions: memory.discussions.filter(({ person }) => !gone.has(person)),
    gradings: memory.gradings.filter(({ person }) => !gone.has(person)),
    moves: memory.moves.filter(({ person }) => !gone.has(person)),
    playback: memory.playback.filter(({ person }) => !gone.has(person)),
  });
}

/** What is said now, over what was said before. */
export function withEarlierMapping({ mappings: [earlier = {}] }: Memory, given: Mapping): Mapping {
  const merged = { ...earlier, ...given };
  return {
    ...merged,
    activities: { ...earlier.activities, ...given.activities },
    outcomes: { ...earlier.outcomes, ...given.outcomes },
  };
}
