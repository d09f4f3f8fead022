import fc from 'fast-check';
import { expect, it } from 'vitest';
import { fileNamesFor } from '../../src/cli/file-names.ts';
import { forgottenHash, hashedKey, isHashedKey } from '../../src/domain/learner-key.ts';
import { redactor } from '../../src/domain/redaction.ts';
import { testRecordWithout } from '../../src/domain/without-learners.ts';
import { rowsOf } from '../../src/learning/card/test-record.ts';
import { Directory } from '../../src/sources/exports/directory.ts';
import { memoryWithout, packMemory, unpackMemory } from '../../src/sources/exports/memory.ts';

it('hashes every spelling of a text alike, and differently under another secret', () => {
  expect(hashedKey('s', ' STRASSE\u00a0 Zoe\u0308\u200b ')).toBe(hashedKey('s', 'Straße Zoë'));
  expect(hashedKey('s', 'Zoe')).not.toBe(hashedKey('s', 'Zoë'));
  expect(forgottenHash('s', 'd', 'ab')).not.toBe(forgottenHash('s', 'd', 'AB'));
  fc.assert(
    fc.property(fc.string({ unit: 'grapheme' }), (text) => {
      const key = hashedKey('s', text);
      expect(isHashedKey(key)).toBe(true);
      expect(hashedKey('s', `\t${text.normalize('NFD')} `)).toBe(key);
      expect(hashedKey('t', text)).not.toBe(key);
    }),
  );
});

it('redacts whole keys, names and addresses, once', () => {
  const redact = redactor(
    [
      { key: '4711', name: 'A. (B) Name' },
      { key: '7', name: 'Forgotten' },
      { key: hashedKey('s', 'a@example.org'), name: null },
    ],
    's',
  );
  const redacted = redact('4711, 47110, a. (b) name, 7 rows, A@example.org. b@example.org');
  expect(redacted).toBe('(forgotten), 47110, (forgotten), 7 rows, (forgotten). b@example.org');
  expect(redact(redacted)).toBe(redacted);
});

it('redacts a name that is stored only as a hashed key', () => {
  const redact = redactor([{ key: hashedKey('s', 'Ana García López'), name: null }], 's');
  expect(redact('Works with ana  García López, not Ana García. ANA GARCÍA LÓPEZ!')).toBe(
    'Works with (forgotten), not Ana García. (forgotten)!',
  );
});

it("drops a forgotten learner's gradings and discussions from what imports remember", () => {
  const directory = new Directory('s', [], []);
  const [gone, kept] = ['1', '2'].map((key) => ({ person: directory.personOf(key) }));
  const memory = packMemory({ gradings: [gone, kept], discussions: [gone], clues: [gone] });
  expect(unpackMemory(memoryWithout(memory, ['1'], 's'))).toMatchObject({
    gradings: [kept],
    discussions: [],
    clues: [gone],
  });
});

it("keeps everyone else's test predictions", () => {
  const row = fc.record({ place: fc.nat(5), day: fc.nat(9), risk: fc.nat(8) });
  fc.assert(
    fc.property(fc.array(row), fc.subarray(['0', '1', '2']), (rows, gone) => {
      const test = [0, 1, 2, 3, 4, 5].map((place) => [place < 3 ? 'A' : 'B', String(place % 3)]);
      const record = {
        split: { training: test, validation: test, test },
        enrollments: Float32Array.from(rows, ({ place }) => place),
        days: Float32Array.from(rows, ({ day }) => day),
        labels: Float32Array.from(rows, ({ day }) => day % 2),
        probabilities: Float32Array.from(rows.flatMap(({ risk }) => [1 - risk / 8, risk / 8])),
      };
      const model = { classes: ['Pass', 'Fail'] };
      const after = testRecordWithout(record, new Set(gone));
      expect(rowsOf(after, model)).toEqual(
        rowsOf(record, model).filter(({ learner }) => !gone.includes(learner)),
      );
      expect(
        Object.values(after.split)
          .flat(2)
          .filter((key) => gone.includes(key)),
      ).toEqual([]);
    }),
  );
});

it('gives each course a file of its own, inside the folder', () => {
  const piece = fc.constantFrom(
    'a',
    'A',
    'é',
    'e\u0301',
    '_',
    '/',
    '\\',
    '..',
    ' ',
    '~',
    ':',
    '\0',
    'CON',
    '𠀀'.repeat(40),
  );
  fc.assert(
    fc.property(
      fc.uniqueArray(fc.string({ unit: piece, maxLength: 3 }), { maxLength: 60, size: 'max' }),
      (keys) => {
        const names = [...fileNamesFor(keys).values()];
        expect(new Set(names.map((name) => name.normalize('NFD').toLowerCase())).size).toBe(keys.length);
        for (const name of names) {
          expect(name).not.toMatch(/[/\\:\0]|^[ .-]|[ .]$|^$|^con *(\.|$)/i);
          expect(Buffer.byteLength(`${name}.xlsx`)).toBeLessThan(256);
        }
      },
    ),
  );
  expect([...fileNamesFor(['BIO 101', 'Física-1']).values()]).toEqual(['BIO 101', 'Física-1']);
});
