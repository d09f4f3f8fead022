import { fork } from 'node:child_process';
import { totalmem } from 'node:os';
import { UserError } from '../../domain/errors.ts';
import type { Progress } from '../../domain/progress.ts';
import { type Neo4jConnection, packageFile } from '../../runtime/settings.ts';
import { WORKER_ENVIRONMENT } from '../../runtime/worker-environment.ts';
import type { FromWorker, TaskInput, TaskName, TaskResult, ToWorker } from './protocol.ts';

const KEPT_OUTPUT = 2000;
/** Node stops at 4 GB, however large the machine. */
const HEAP_MEGABYTES = Math.floor(
  (0.6 * Math.min(totalmem(), process.constrainedMemory() || Infinity)) / 2 ** 20,
);

/** A child process for heavy work, so that the parent stays responsive and can stop it at once. */
export class Worker {
  private readonly child = fork(packageFile('dist', 'worker.js'), {
    env: { ...WORKER_ENVIRONMENT, ...process.env },
    execArgv: ['--enable-source-maps', `--max-old-space-size=${HEAP_MEGABYTES}`],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
  });
  private output = '';
  private fail?: (error: Error) => void;
  /** Resolves to how it ended. */
  private readonly exited = new Promise<string>((resolve) => {
    this.child
      .on('close', (code, signal) => resolve(signal ?? `status ${code}`))
      .on('error', (error) => resolve(error.message));
  });

  constructor(private readonly connection: Neo4jConnection | null) {
    // TensorFlow writes here whatever its log level, so this is shown only after a crash.
    this.child.stderr?.on(
      'data',
      (chunk: Buffer) => (this.output = (this.output + String(chunk)).slice(-KEPT_OUTPUT)),
    );
  }

  /** One task at a time. */
  async perform<Name extends TaskName>(
    task: Name,
    input: TaskInput<Name>,
    progress?: Progress,
  ): Promise<TaskResult<Name>> {
    const answered = new Promise<TaskResult<Name>>((resolve, reject) => {
      this.child.removeAllListeners('message').on('message', (message: FromWorker) => {
        if (message.type === 'progress') progress?.(message.fraction, message.message);
        else if (message.type === 'result') resolve(message.value as TaskResult<Name>);
        else if (message.code) reject(new UserError(message.code, message.message));
        else reject(Object.assign(new Error(message.message), { stack: message.stack }));
      });
      this.fail = reject;
    });
    this.failOnExit();
    this.child.send({ task, input, connection: this.connection } satisfies ToWorker);
    return answered;
  }

  async stop(): Promise<void> {
    this.child.kill('SIGKILL');
    await this.exited;
  }

  /** Apart from `perform`, whose closures would keep every result alive for as long as the worker. */
  private failOnExit(): void {
    void this.exited.then((ending) => {
      const hint = ['SIGKILL', 'SIGABRT'].includes(ending) ? ' The machine may have run out of memory.' : '';
      this.fail?.(new Error(`The worker process ended with ${ending}.${hint}`, { cause: this.output }));
    });
  }
}
