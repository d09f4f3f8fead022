// TensorFlow's C API, as declared in tensorflow/c/c_api.h. koffi calls it, so no compiler is needed.
import { promisify } from 'node:util';
import koffi from 'koffi';
import { messageOf, UserError } from '../../domain/errors.ts';
import { type TensorFlowBuild, tensorFlowLibraries } from './engine.ts';

export type Pointer = bigint & { readonly pointer: unique symbol };

/** One output of an operation: `TF_Output`. */
export interface Port {
  op: Pointer;
  index: number;
}

const DECLARATIONS = `
  str TF_Version()
  void *TF_NewStatus()
  void TF_DeleteStatus(void *)
  int TF_GetCode(void *)
  str TF_Message(void *)
  void *TF_NewGraph()
  void TF_DeleteGraph(void *)
  void *TF_NewOperation(void *, str, str)
  void TF_AddInput(void *, Port)
  void TF_AddInputList(void *, Port *, int)
  void TF_AddControlInput(void *, void *)
  void *TF_FinishOperation(void *, void *)
  int TF_OperationOutputType(Port)
  void TF_SetAttrString(void *, str, str, size_t)
  void TF_SetAttrBool(void *, str, uint8)
  void TF_SetAttrType(void *, str, int)
  void TF_SetAttrInt(void *, str, int64)
  void TF_SetAttrIntList(void *, str, int64 *, int)
  void TF_SetAttrFloat(void *, str, float)
  void TF_SetAttrShape(void *, str, int64 *, int)
  void TF_SetAttrTensor(void *, str, void *, void *)
  int TF_GraphGetTensorNumDims(void *, Port, void *)
  void TF_GraphGetTensorShape(void *, Port, _Out_ int64 *, int, void *)
  void *TF_AllocateTensor(int, int64 *, int, size_t)
  void *TF_TensorData(void *)
  size_t TF_TensorByteSize(void *)
  void TF_DeleteTensor(void *)
  void *TF_NewSessionOptions()
  void TF_SetConfig(void *, void *, size_t, void *)
  void TF_DeleteSessionOptions(void *)
  void *TF_NewSession(void *, void *, void *)
  void TF_DeleteSession(void *, void *)
  void TF_SessionRun(void *, void *, Port *, void **, int, Port *, _Out_ void **, int, void **, int, void *, void *)
  void *TF_SessionListDevices(void *, void *)
  int TF_DeviceListCount(void *)
  str TF_DeviceListName(void *, int, void *)
  void TF_DeleteDeviceList(void *)`;

type Call<Result> = (...parameters: unknown[]) => Result;
type Returning<Result, Names extends string> = Record<`TF_${Names}`, Call<Result>>;

export type AttributeSetter = 'String' | 'Bool' | 'Type' | 'Int' | 'IntList' | 'Float' | 'Shape' | 'Tensor';

export type CApi = Returning<string, 'Version' | 'Message' | 'DeviceListName'> &
  Returning<
    number,
    'GetCode' | 'OperationOutputType' | 'GraphGetTensorNumDims' | 'TensorByteSize' | 'DeviceListCount'
  > &
  Returning<
    Pointer,
    | `New${'Status' | 'Graph' | 'Operation' | 'SessionOptions' | 'Session'}`
    | 'FinishOperation'
    | 'AllocateTensor'
    | 'TensorData'
    | 'SessionListDevices'
  > &
  Returning<
    undefined,
    | `Delete${'Status' | 'Graph' | 'Tensor' | 'SessionOptions' | 'Session' | 'DeviceList'}`
    | `Add${'Input' | 'InputList' | 'ControlInput'}`
    | `SetAttr${AttributeSetter}`
    | 'GraphGetTensorShape'
    | 'SetConfig'
  > & {
    /** `TF_SessionRun` on a thread of Node's pool. */
    runSession: Call<Promise<unknown>>;
  };

let loaded: CApi | undefined;

/** Loads an installed build. A process can hold only one, so the first call decides. */
export function loadTensorFlow(build: TensorFlowBuild): CApi {
  if (loaded) return loaded;
  process.env.TF_CPP_MIN_LOG_LEVEL ??= '3';
  // Without this, GPU kernels that add with atomics give a different model for the same seed.
  if (build === 'cuda') process.env.TF_DETERMINISTIC_OPS ??= '1';
  // Calls run on koffi's own stacks, and TensorFlow's graph passes recurse deeply.
  koffi.config({ sync_stack_size: 2 ** 23, async_stack_size: 2 ** 23 });
  koffi.struct('Port', { op: 'void *', index: 'int' });

  const [library] = tensorFlowLibraries(build).map(openLibrary).slice(-1);
  const functions = Object.fromEntries(
    DECLARATIONS.trim()
      .split(/\n\s*/)
      .map((declaration) => [String(/TF_\w+/.exec(declaration)), library.func(declaration)]),
  );
  loaded = { ...functions, runSession: promisify(functions.TF_SessionRun.async) } as unknown as CApi;
  return loaded;
}

function openLibrary(file: string) {
  try {
    return koffi.load(file, { global: true });
  } catch (error) {
    throw new UserError(
      'UNAVAILABLE',
      `Cannot load TensorFlow: ${messageOf(error)}. Delete the folder of ${file}, and it is fetched again.`,
    );
  }
}

/** Throws what TensorFlow left in `status`, if it is a failure. */
export function checkStatus(api: CApi, status: Pointer): void {
  if (api.TF_GetCode(status) !== 0) throw new Error(`TensorFlow: ${api.TF_Message(status)}`);
}

/** The memory of a `TF_Tensor`, valid until the tensor is deleted. */
export function tensorMemory(api: CApi, tensor: Pointer): ArrayBuffer {
  const size = api.TF_TensorByteSize(tensor);
  return size === 0 ? new ArrayBuffer(0) : koffi.view(api.TF_TensorData(tensor), size);
}
