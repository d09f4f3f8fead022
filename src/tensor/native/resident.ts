import type { Port } from '../../runtime/tensorflow/c-api.ts';
import { DATA_TYPES, type Graph } from './graph.ts';
import type { Runner } from './runner.ts';

const FLOAT = { dtype: { type: DATA_TYPES.float32 } };
let residentCount = 0;

/** A vector of floats that lives inside a session, between runs. */
export class Resident {
  readonly handle: Port;
  readonly value: Port;
  private readonly incoming: Port;
  private readonly assignIncoming: Port;

  constructor(
    private readonly graph: Graph,
    private readonly runner: Runner,
    readonly size: number,
  ) {
    const name = { shared_name: { string: `resident${residentCount++}` } };
    this.handle = graph.add('VarHandleOp', [], { ...FLOAT, ...name, shape: { shape: [size] } });
    this.value = graph.add('ReadVariableOp', [this.handle], FLOAT);
    this.incoming = graph.placeholder([size], DATA_TYPES.float32);
    this.assignIncoming = this.assign(this.incoming);
  }

  /** An operation that assigns `value`. */
  assign(value: Port): Port {
    return this.graph.add('AssignVariableOp', [this.handle, value], FLOAT);
  }

  async read(): Promise<Float32Array> {
    const [tensor] = await this.runner.run({ fetches: [this.value] });
    return this.runner.take(tensor);
  }

  async write(values: Float32Array): Promise<void> {
    if (values.length !== this.size)
      throw new Error(`Expected ${this.size} values, and got ${values.length}.`);
    const feed = { shape: [this.size], values };
    await this.runner.run({ feeds: [[this.incoming, feed]], targets: [this.assignIncoming] });
  }
}
