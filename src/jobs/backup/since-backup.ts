// A backup knows nothing of who has been forgotten, or which token revoked, since it was made. The audit log does.
import { auditHash } from '../../domain/learner-key.ts';
import type { AuditLog } from '../../runtime/audit-log.ts';
import { learnerKeys } from '../../store/backup/load.ts';
import type { Database } from '../../store/database.ts';

export interface Withdrawals {
  /** The keys that the restored graph has and should not, by dataset. */
  learners: Map<string, string[]>;
  tokens: string[];
  /** Those that were deleted. */
  datasets: string[];
}

export async function withdrawnSince(
  database: Database,
  auditLog: AuditLog,
  { createdAt, secret }: { createdAt: string; secret: string },
): Promise<Withdrawals> {
  const forgotten = new Map<string, Set<string>>();
  const [tokens, datasets] = [new Set<string>(), new Set<string>()];
  for await (const { at, kind, what, details, learners } of auditLog.entries(createdAt.slice(0, 10))) {
    const dataset = String(details.dataset);
    if (at < createdAt || kind === 'REFUSED') continue;
    if (what === 'revoke' || what === 'revokeToken') tokens.add(String(details.name));
    if (kind !== 'ERASURE') continue;
    if (what === 'dataset') datasets.add(dataset);
    else forgotten.set(dataset, new Set([...(forgotten.get(dataset) ?? []), ...learners]));
  }

  const found = new Map<string, string[]>();
  for (const [dataset, hashes] of forgotten) {
    const keys = [];
    for await (const key of learnerKeys(database, dataset))
      if (hashes.has(auditHash(secret, key))) keys.push(key);
    if (keys.length > 0) found.set(dataset, keys);
  }
  return { learners: found, tokens: [...tokens], datasets: [...datasets] };
}
