import { styleText } from 'node:util';
import { createLogUpdate } from 'log-update';
import type { Progress } from '../domain/progress.ts';

const WIDTH = 24;
const REDRAW_MS = 200;
/** Without a terminal, a line is added this often. */
const LOG_MS = 5000;

/** Shows the progress of `work` on stderr: a bar in a terminal, and a line now and then in a log. */
export async function withProgress<Result>(
  title: string,
  work: (progress: Progress) => Promise<Result>,
): Promise<Result> {
  const start = performance.now();
  const elapsed = () => `${Math.round((performance.now() - start) / 1000)} s`;
  let [fraction, message] = [0, ''];
  const percent = () => `${Math.floor(100 * fraction)}%`;

  const draw = process.stderr.isTTY ? createLogUpdate(process.stderr, { showCursor: true }) : null;
  const show = () => {
    const filled = Math.round(WIDTH * Math.min(1, fraction));
    const bar = styleText('cyan', '━'.repeat(filled)) + styleText('dim', '─'.repeat(WIDTH - filled));
    if (draw)
      draw(`${title} ${bar} ${percent().padStart(4)} ${styleText('dim', `${elapsed()}  ${message}`)}`);
    else console.error(`${title}: ${percent()} ${message}`);
  };
  const timer = setInterval(show, draw ? REDRAW_MS : LOG_MS);
  const stop = () => {
    clearInterval(timer);
    draw?.clear();
  };
  const result = await work((...latest) => ([fraction, message] = latest)).finally(stop);
  console.error(`${title}: done in ${elapsed()}`);
  return result;
}
