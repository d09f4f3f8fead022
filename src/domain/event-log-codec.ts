// The stored form of a log. The layout is described in docs/graph.md.
import { UserError } from './errors.ts';
import { allocateLog, type EventLog, SECONDS_PER_DAY } from './event-log.ts';

const VERSION = 1;
const WHOLE_DAYS = 1;
const HAS_SECONDS = 2;
const HAS_SPANS = 4;
const HAS_IDS = 8;
const MOST_BYTES_A_NUMBER = 8;

const NO_EVENTS = Uint8Array.of(VERSION, WHOLE_DAYS, 0);

export function encodeLog(log: EventLog): Uint8Array {
  if (log.time.length === 0) return NO_EVENTS;
  const { time, resource, kind, count, seconds, spanStart, spanEnd, id } = log;
  const wholeDays = time.every((value) => value % SECONDS_PER_DAY === 0);
  const hasSeconds = seconds.some((value) => value > 0);
  const hasSpans = spanEnd.some((value) => value > 0);
  const hasIds = id.some((value) => value > 0);
  const unit = wholeDays ? SECONDS_PER_DAY : 1;

  const bytes = Buffer.allocUnsafe(2 + (1 + 8 * time.length) * MOST_BYTES_A_NUMBER);
  let offset = 0;
  // Arithmetic, not shifts: a count may exceed 32 bits.
  const write = (value: number) => {
    for (; value >= 128; value = Math.floor(value / 128)) bytes[offset++] = 128 + (value % 128);
    bytes[offset++] = value;
  };

  write(VERSION);
  write(
    (wholeDays ? WHOLE_DAYS : 0) |
      (hasSeconds ? HAS_SECONDS : 0) |
      (hasSpans ? HAS_SPANS : 0) |
      (hasIds ? HAS_IDS : 0),
  );
  write(time.length);
  for (let event = 0; event < time.length; event++) {
    const step = (time[event] - (event > 0 ? time[event - 1] : 0)) / unit;
    write(step < 0 ? -2 * step - 1 : 2 * step);
    write(resource[event] + 1);
    write(kind[event]);
    write(count[event]);
    if (hasSeconds) write(seconds[event]);
    if (hasSpans) {
      write(spanStart[event]);
      write(spanEnd[event]);
    }
    if (hasIds) write(id[event]);
  }
  return new Uint8Array(bytes.subarray(0, offset));
}

export function decodeLog(bytes: Uint8Array): EventLog {
  let offset = 0;
  const read = () => {
    for (let value = 0, scale = 1; offset < bytes.length; scale *= 128) {
      const byte = bytes[offset++];
      value += (byte & 127) * scale;
      if (byte < 128) return value;
    }
    throw new UserError('BAD_DATA', 'A stored event log is cut short. Import the data under a new name.');
  };

  const version = read();
  if (version !== VERSION) {
    throw new UserError(
      'UNAVAILABLE',
      `A stored event log has format ${version}, and this learnergraph reads format ${VERSION}. Upgrade learnergraph.`,
    );
  }
  const flags = read();
  const unit = flags & WHOLE_DAYS ? SECONDS_PER_DAY : 1;
  const [hasSeconds, hasSpans, hasIds] = [HAS_SECONDS, HAS_SPANS, HAS_IDS].map((flag) => (flags & flag) > 0);
  const log = allocateLog(read(), { hasSeconds, hasSpans, hasIds });
  for (let event = 0, time = 0; event < log.time.length; event++) {
    const step = read();
    time += unit * (step % 2 === 0 ? step / 2 : -(step + 1) / 2);
    log.time[event] = time;
    log.resource[event] = read() - 1;
    log.kind[event] = read();
    log.count[event] = read();
    if (hasSeconds) log.seconds[event] = read();
    if (hasSpans) {
      log.spanStart[event] = read();
      log.spanEnd[event] = read();
    }
    if (hasIds) log.id[event] = read();
  }
  return log;
}
