// Turns each form that JSON records are saved in into one record a line.
import { createReadStream, createWriteStream } from 'node:fs';
import { buffer } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import type { InputFile } from '../input-files.ts';
import { LONGEST_LINE_BYTES } from '../lines.ts';
import { inUtf8 } from '../sheets.ts';

const HEAD_BYTES = 256 * 1024;
const [QUOTE, BACKSLASH, NEWLINE, OPEN, CLOSE, OPEN_LIST, CLOSE_LIST] = Buffer.from('"\\\n{}[]');

export async function headOf(input: InputFile): Promise<string> {
  return legacyHookDecode(await buffer(createReadStream(await input.localPath(), { end: HEAD_BYTES })));
}

/** The path of a file with a record on each line. It is the file's own where it has that form already. */
export async function asLines(
  input: InputFile,
  container: string | undefined,
  scratch: string,
): Promise<string> {
  const text = await inUtf8(await input.localPath(), `${scratch}.utf8`);
  const isByLine = hasRecordsOnLines(await headOf(input));
  if (isByLine && !(container && (await mentions(text, `"${container}"`)))) return text;
  const splitter = new Splitter(container, isByLine);
  await pipeline(
    createReadStream(text, { encoding: 'latin1', highWaterMark: 1 << 20 }),
    async function* (chunks: AsyncIterable<string>) {
      for await (const chunk of chunks) yield Buffer.from(splitter.split(chunk), 'latin1');
      yield Buffer.from(splitter.end(), 'latin1');
    },
    createWriteStream(scratch),
  );
  return scratch;
}

/** The first line may be cut off, and a logger may have written something before each record. */
function hasRecordsOnLines(head: string): boolean {
  const lines = head.split(/\r\n?|\n/).filter((line) => /^\s*[^#\s]/.test(line));
  const opensDocument = /^\s*(\[\s*(\{|$)|\{\s*$|\{.*[[,]\s*$)/.test(lines.at(0) ?? '');
  return !opensDocument && lines.slice(0, 5).some(endsInObject);
}

function endsInObject(line: string): boolean {
  const start = line.indexOf('{');
  if (start < 0 || /^\s*"/.test(line)) return false;
  try {
    JSON.parse(line.slice(start));
    return true;
  } catch {
    return false;
  }
}

async function mentions(file: string, word: string): Promise<boolean> {
  let seam = Buffer.alloc(0);
  for await (const chunk of createReadStream(file, { highWaterMark: 1 << 20 }) as AsyncIterable<Buffer>) {
    if (chunk.includes(word) || Buffer.concat([seam, chunk.subarray(0, word.length)]).includes(word))
      return true;
    seam = Buffer.from(chunk.subarray(-word.length));
  }
  return false;
}

/**
 * Finds the objects that stand alone, in a list, or in a container's list, by counting brackets. A parser would hold
 * a whole page in memory, and lose all of it to one bad record. Whether each is sound is for DuckDB to say.
 */
class Splitter {
  /** How many brackets of the current record are open. */
  private depth = 0;
  /** The same of the container that the records lie in. */
  private outerDepth = 0;
  private isInList = false;
  private isInText = false;
  private isEscaped = false;
  private record = '';
  private lineHasRecord = false;
  private readonly opensList: RegExp | null;

  constructor(
    container: string | undefined,
    /** Whether the end of a line ends whatever is open. */
    private readonly isByLine: boolean,
  ) {
    this.opensList = container ? new RegExp(`"${container}"\\s*:\\s*$`) : null;
  }

  split(chunk: string): string {
    let [lines, start] = ['', 0];
    for (let at = 0; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (code === NEWLINE && this.isByLine) {
        if (this.depth > 0) this.keep(chunk.slice(start, at));
        // A blank line stays, so that the lines of single records keep their numbers.
        lines += this.end() || (this.lineHasRecord ? '' : '\n');
        this.lineHasRecord = false;
      } else if (this.isEscaped) this.isEscaped = false;
      else if (this.isInText) [this.isEscaped, this.isInText] = [code === BACKSLASH, code !== QUOTE];
      else if (code === QUOTE) this.isInText = true;
      else if (code === OPEN || code === OPEN_LIST) {
        if (this.depth === 0 && this.outerDepth > 0 && !this.isInList) this.outerDepth += 1;
        else if (this.depth === 0 && code === OPEN) [this.depth, start] = [1, at];
        else if (code === OPEN_LIST && this.isContainer(chunk, start, at))
          [this.depth, this.outerDepth, this.isInList, this.record] = [0, 2, true, ''];
        else if (this.depth > 0) this.depth += 1;
      } else if (code === CLOSE || code === CLOSE_LIST) {
        if (this.depth === 0) [this.outerDepth, this.isInList] = [Math.max(0, this.outerDepth - 1), false];
        else if (--this.depth === 0) {
          this.keep(chunk.slice(start, at + 1));
          lines += this.takeLine();
        }
      }
    }
    if (this.depth > 0) this.keep(chunk.slice(start));
    return lines;
  }

  /** What was cut off becomes a line too, so that it is reported. */
  end(): string {
    if (this.depth === 0 && this.isInList) this.record = '{';
    [this.depth, this.outerDepth, this.isInList, this.isInText, this.isEscaped] = [0, 0, false, false, false];
    return this.record ? this.takeLine() : '';
  }

  private isContainer(chunk: string, start: number, at: number): boolean {
    if (this.depth !== 1 || this.outerDepth > 0 || !this.opensList) return false;
    return this.opensList.test((this.record.slice(-100) + chunk.slice(start, at)).slice(-100));
  }

  private keep(text: string): void {
    if (this.record.length <= LONGEST_LINE_BYTES) this.record += text;
  }

  private takeLine(): string {
    const line = `${this.record.replace(/[\r\n]+[ \t]*/g, ' ')}\n`;
    [this.record, this.lineHasRecord] = ['', true];
    return line;
  }
}
