// docs/uploads.md states these.
import { UserError } from '../../domain/errors.ts';

export const UPLOAD_LIMITS = {
  /** Of one upload. */
  bytes: 10 * 2 ** 30,
  files: 2000,
  /** Of all uploads in the home. */
  totalBytes: 50 * 2 ** 30,
  uploads: 100,
};
export type UploadLimits = typeof UPLOAD_LIMITS;

/** Since its last file arrived. */
export const UPLOAD_LIFE_MS = 24 * 3_600_000;

export class TooLarge extends UserError {
  constructor(message: string) {
    super('LIMIT_EXCEEDED', message);
  }
}

export function sizeText(bytes: number): string {
  return bytes >= 2 ** 30 ? `${Number((bytes / 2 ** 30).toFixed(1))} GB` : `${bytes} bytes`;
}
