import { fork } from 'node:child_process';
import { UserError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/progress.ts';
import { formatCount } from '../../domain/wording.ts';
import { jobSetting, limitExceeded } from '../../runtime/job-settings.ts';
import { type Neo4jConnection, packageFile } from '../../runtime/settings.ts';
import { WORKER_ENVIRONMENT } from '../../runtime/worker-environment.ts';
import { DRAIN, OUT_OF_MEMORY, type Outage } from './control.ts';
import type { FromWorker, TaskInput, TaskName, TaskResult, ToWorker } from './protocol.ts';

const KEPT_OUTPUT = 2000;
/** Left alone, Node stops at 4 GB, however large the machine. The rest is for TensorFlow, DuckDB and typed arrays. */
const HEAP_SHARE = 0.75;

class Death extends Error {}
class Disconnection extends UserError {}

/** Whether a task failed through no fault of its own, so that it is worth running again. */
export function isInterruption(error: unknown): boolean {
  return error instanceof Death || error instanceof Disconnection;
}

/** A child process for heavy work, so that the parent stays responsive and can stop it at once. */
export class Worker {
  private readonly megabytes = jobSetting('JOB_MEGABYTES');
  private readonly child = fork(packageFile('dist', 'worker.js'), [String(process.pid)], {
    env: { ...WORKER_ENVIRONMENT, ...process.env },
    execArgv: ['--enable-source-maps', `--max-old-space-size=${Math.floor(HEAP_SHARE * this.megabytes)}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  private output = '';
  private fail?: (error: Error) => void;
  private isOutOfMemory = false;
  /** Resolves to how it ended. */
  private readonly exited = new Promise<string>((resolve) => {
    this.child
      .on('close', (code, signal) => resolve(signal ?? `status ${code}`))
      .on('error', (error) => resolve(error.message));
  });

  constructor(private readonly connection: Neo4jConnection | null) {
    // TensorFlow writes here whatever its log level, so this is shown only after a crash.
    this.child.stderr?.on('data', (chunk: Buffer) => {
      const output = this.output + String(chunk);
      this.isOutOfMemory ||= output.includes(OUT_OF_MEMORY);
      this.output = output.slice(-KEPT_OUTPUT);
    });
  }

  /** One task at a time. */
  async perform<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    progress?: Progress,
  ): Promise<TaskResult<Name>> {
    const answered = new Promise<TaskResult<Name>>((resolve, reject) => {
      this.child.removeAllListeners('message').on('message', (message: FromWorker | Outage) => {
        if (message.type === 'progress') progress?.(message.fraction, message.message);
        else if (message.type === 'result') resolve(message.value as TaskResult<Name>);
        else if (message.type === 'outage') reject(new Disconnection('UNAVAILABLE', message.message));
        else if (message.code) reject(new UserError(message.code, message.message));
        else reject(Object.assign(new Error(message.message), { stack: message.stack }));
      });
      this.fail = reject;
    });
    this.failOnExit();
    this.child.send({ task, input, connection: this.connection } satisfies ToWorker);
    return answered;
  }

  /** Warns it that it will soon be stopped. */
  drain(): void {
    // It may have exited already, and then there is nobody to warn.
    this.child.send(DRAIN, () => undefined);
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }

  /** Apart from `perform`, whose closures would keep every result alive for as long as the worker. */
  private failOnExit(): void {
    void this.exited.then((ending) => this.fail?.(this.deathBy(ending)));
  }

  private deathBy(ending: string): Error {
    if (this.isOutOfMemory) {
      const problem = `It needs more than the ${formatCount(this.megabytes)} MB of memory that a job may use.`;
      return limitExceeded(
        'JOB_MEGABYTES',
        problem,
        'Choose fewer courses, or a smaller network or batchSize',
      );
    }
    const hint = ['SIGKILL', 'SIGABRT'].includes(ending) ? ' The machine may have run out of memory.' : '';
    return new Death(`The worker process ended with ${ending}.${hint}`, { cause: this.output });
  }
}
