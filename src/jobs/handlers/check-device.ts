import type { Device } from '../../domain/model.ts';
import type { Progress } from '../../domain/progress.ts';
import { Random } from '../../numeric/random.ts';
import { floats } from '../../tensor/inputs.ts';
import { openProcessor } from '../../tensor/processor.ts';
import { Scope } from '../../tensor/scope.ts';
import { Session } from '../../tensor/session.ts';

export interface DeviceCheck {
  version: string;
  device: string;
  warning: string | null;
}

/** Multiplies two matrices as a job would. TensorFlow puts a product on the GPU whenever its session lists one. */
export async function checkDevice(device: Device, progress: Progress): Promise<DeviceCheck> {
  const processor = await openProcessor(device, progress);
  const scope = new Scope();
  const { product } = await Session.with(processor, scope, scope.initialValues(new Random(0)), (session) => {
    const square = session.compile({ x: floats(2, 2) }, ({ x }) => ({ product: x.matMul(x) }));
    return square({ x: Float32Array.of(1, 2, 3, 4) });
  });
  if (product.join() !== '7,10,15,22')
    throw new Error(`${processor.name} multiplied wrongly: ${product.join()}`);
  return { version: processor.api.TF_Version(), device: processor.name, warning: processor.warning };
}
