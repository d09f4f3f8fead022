// A backup knows nothing of who has been forgotten, or which token revoked, since it was made. The audit log does.
import { auditHash } from '../../domain/learner-key.ts';
import type { AuditLog } from '../../runtime/audit-log.ts';
import { learnerKeys } from '../../store/backup/load.ts';
import type { Database } from '../../store/database.ts';

/** A forgetting that was asked for just before the backup may not have been queued yet. */
const MARGIN_MS = 60_000;

export interface Withdrawals {
  /** The keys that the restored graph has and should not, by dataset. */
  learners: Map<string, string[]>;
  tokens: string[];
}

export async function withdrawnSince(
  database: Database,
  auditLog: AuditLog,
  { createdAt, secret }: { createdAt: string; secret: string },
): Promise<Withdrawals> {
  const since = new Date(Date.parse(createdAt) - MARGIN_MS).toISOString();
  const forgotten = new Map<string, Set<string>>();
  const tokens = new Set<string>();
  for await (const { at, kind, what, details, learners } of auditLog.entries(since.slice(0, 10))) {
    if (at < since || (kind !== 'COMMAND' && kind !== 'CHANGE')) continue;
    if (['revoke', 'revokeToken'].includes(what) && at >= createdAt) tokens.add(String(details.name));
    if (!['forget', 'forgetLearners', 'allowLearners'].includes(what)) continue;
    const hashes = forgotten.get(String(details.dataset)) ?? new Set();
    forgotten.set(String(details.dataset), hashes);
    for (const hash of learners) {
      if (what === 'allowLearners' || details.allow) hashes.delete(hash);
      else hashes.add(hash);
    }
  }

  const found = new Map<string, string[]>();
  for (const [dataset, hashes] of forgotten) {
    const keys = [];
    for await (const key of learnerKeys(database, dataset))
      if (hashes.has(auditHash(secret, key))) keys.push(key);
    if (keys.length > 0) found.set(dataset, keys);
  }
  return { learners: found, tokens: [...tokens] };
}
