import { randomBytes } from 'node:crypto';

/** An id that is unique across types and short enough to type, such as `model-3f9c2a7be41d`. */
export function newId(type: 'model' | 'job' | 'scoring' | 'experiment' | 'follow-up'): string {
  return `${type}-${randomBytes(type === 'scoring' ? 10 : 6).toString('hex')}`;
}
