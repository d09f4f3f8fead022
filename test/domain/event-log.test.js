import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeLog, encodeLog } from '../../src/domain/event-log-codec.ts';
import { mergeLogs, resourceUses } from '../../src/domain/event-log.ts';
import { arbitraryLog, eventsOf, logOf } from '../support/records.js';

describe('the codec', () => {
  it('returns any log as it was', () => {
    fc.assert(fc.property(arbitraryLog, (log) => void expect(decodeLog(encodeLog(log))).toEqual(log)));
  });

  it('keeps to its stored format', () => {
    const log = logOf([
      { day: -2, resource: 4, kind: 1, count: 300 },
      { day: 5, resource: -1, kind: 0, count: 1 },
    ]);
    expect([...encodeLog(log)]).toEqual([1, 1, 2, 3, 5, 1, 172, 2, 14, 0, 0, 1]);
  });

  it('keeps ids, to their last bit', () => {
    const log = logOf([{ id: Number.MAX_SAFE_INTEGER }, { id: 1 }, {}]);
    expect([...decodeLog(encodeLog(log)).id]).toEqual([0, 1, Number.MAX_SAFE_INTEGER]);
  });

  it('refuses a later format and a log that is cut short', () => {
    expect(() => decodeLog(Uint8Array.of(2, 0, 0))).toThrow('Upgrade learnergraph');
    expect(() => decodeLog(encodeLog(logOf([{}])).slice(0, -1))).toThrow('cut short');
  });
});

describe('merging', () => {
  it('keeps the larger count of an event that both logs hold', () => {
    const merged = mergeLogs(
      logOf([{ day: 1, count: 6 }]),
      logOf([
        { day: 1, count: 4 },
        { day: 0, count: 2 },
      ]),
    );
    expect(eventsOf(merged).map(({ count }) => count)).toEqual([2, 6]);
  });

  it('gives the same log in any order, and however often a part is repeated', () => {
    fc.assert(
      fc.property(arbitraryLog, arbitraryLog, arbitraryLog, (a, b, c) => {
        const all = mergeLogs(mergeLogs(a, b), c);
        expect(mergeLogs(c, mergeLogs(b, a))).toEqual(all);
        expect(mergeLogs(all, b)).toEqual(all);
      }),
    );
  });
});

it('sums the use of each resource', () => {
  const log = logOf([
    { day: -25, count: 2 },
    { day: 3, count: 4, seconds: 60 },
    { day: 1, resource: -1 },
  ]);
  expect(resourceUses(log)).toEqual([
    { resource: 0, events: 6, seconds: 60, covered: null, firstDay: -25, lastDay: 3 },
  ]);
});

it('covers each part of a video once, also when two spans start in the same second', () => {
  const span = fc.tuple(fc.nat(50), fc.integer({ min: 1, max: 20 }));
  fc.assert(
    fc.property(fc.array(span, { minLength: 1 }), (spans) => {
      const log = logOf(spans.map(([spanStart, length]) => ({ spanStart, spanEnd: spanStart + length })));
      const tenths = new Set(
        spans.flatMap(([start, length]) => Array.from({ length }, (_, step) => start + step)),
      );
      expect(resourceUses(log)[0].covered).toBe(tenths.size / 10);
    }),
  );
});
