import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import {
  type CApi,
  checkStatus,
  type Pointer,
  type Port,
  tensorMemory,
} from '../../runtime/tensorflow/c-api.ts';
import { allocateTensor, type Graph, type Values } from './graph.ts';

export interface Run {
  /** A pointer is a tensor that an earlier run fetched. The run deletes it. */
  feeds?: [Port, Pointer | { shape: readonly number[]; values: Values }][];
  fetches?: Port[];
  targets?: Port[];
}

/** A `TF_Session`. It sees whatever has been added to its graph, and runs may overlap. */
export class Runner {
  private readonly api: CApi;
  private readonly pointer: Pointer;

  constructor(graph: Graph, useGpu: boolean) {
    const api = (this.api = graph.api);
    const options = api.TF_NewSessionOptions();
    const configuration = encodeConfiguration(useGpu);
    this.withStatus((status) => api.TF_SetConfig(options, configuration, configuration.length, status));
    this.pointer = this.withStatus((status) => api.TF_NewSession(graph.pointer, options, status));
    api.TF_DeleteSessionOptions(options);
  }

  /** TensorFlow's own list, as `CPU:0` and `GPU:0`. */
  devices(): string[] {
    const { api } = this;
    const list = this.withStatus((status) => api.TF_SessionListDevices(this.pointer, status));
    const names = Array.from({ length: api.TF_DeviceListCount(list) }, (_, index) =>
      this.withStatus((status) => api.TF_DeviceListName(list, index, status)),
    );
    api.TF_DeleteDeviceList(list);
    return names.map((name) => name.replace(/.*device:/, ''));
  }

  /** The fetched tensors stay in TensorFlow's memory, until they are fed to another run or taken. */
  async run({ feeds = [], fetches = [], targets = [] }: Run): Promise<Pointer[]> {
    const { api } = this;
    const inputs = feeds.map(([, fed]) =>
      typeof fed === 'object' ? allocateTensor(api, fed.shape, fed.values) : fed,
    );
    const outputs = new Array<Pointer | null>(fetches.length).fill(null);
    const status = api.TF_NewStatus();
    try {
      await api.runSession(
        this.pointer,
        null,
        ...[feeds.map(([port]) => port), inputs, inputs.length],
        ...[fetches, outputs, fetches.length],
        ...[targets.map(({ op }) => op), targets.length],
        null,
        status,
      );
      checkStatus(api, status);
      return outputs as Pointer[];
    } finally {
      for (const tensor of inputs) api.TF_DeleteTensor(tensor);
      api.TF_DeleteStatus(status);
    }
  }

  /** Copies a fetched float tensor out, and deletes it. */
  take(tensor: Pointer): Float32Array {
    const values = new Float32Array(tensorMemory(this.api, tensor)).slice();
    this.api.TF_DeleteTensor(tensor);
    return values;
  }

  dispose(): void {
    this.withStatus((status) => this.api.TF_DeleteSession(this.pointer, status));
  }

  private withStatus<Result>(call: (status: Pointer) => Result): Result {
    const status = this.api.TF_NewStatus();
    try {
      const result = call(status);
      checkStatus(this.api, status);
      return result;
    } finally {
      this.api.TF_DeleteStatus(status);
    }
  }
}

interface Message {
  [field: number]: number | string | Message;
}

/**
 * A `ConfigProto`; the field numbers are those of tensorflow/core/protobuf/config.proto.
 * On a CPU a run keeps to the thread that called it, and cores are filled by running shards side by side.
 * These graphs have thousands of small operations, and handing each to a pool costs more than it gains.
 */
function encodeConfiguration(useGpu: boolean): Uint8Array {
  const allowSoftPlacement = { 7: 1 };
  const growGpuMemory = { 6: { 4: 1 } };
  const hideGpus = { 1: { 1: 'GPU', 2: 0 } };
  const stayOnCallingThread = { 2: 1, 5: -1, 16: { 3: 'SINGLE_THREADED_EXECUTOR' } };
  // The tracer emits a lean graph, and TensorFlow's optimizers take seconds to find that out.
  const skipOptimizers = { 10: { 3: { 3: -1 }, 10: { 19: 1 } } };
  const device = useGpu ? growGpuMemory : { ...hideGpus, ...stayOnCallingThread };
  return encode({ ...allowSoftPlacement, ...skipOptimizers, ...device });
}

function encode(message: Message): Uint8Array {
  const writer = new BinaryWriter();
  for (const [field, value] of Object.entries(message) as [string, Message[number]][]) {
    if (typeof value === 'number') writer.tag(Number(field), WireType.Varint).int32(value);
    else if (typeof value === 'string') writer.tag(Number(field), WireType.LengthDelimited).string(value);
    else writer.tag(Number(field), WireType.LengthDelimited).bytes(encode(value));
  }
  return writer.finish();
}
