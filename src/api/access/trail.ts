import type { Caller } from '../../domain/access.ts';
import { auditedArguments } from '../../domain/audited-arguments.ts';
import type { AuditEntry, AuditLog } from '../../runtime/audit-log.ts';

export interface Person {
  dataset: string;
  learner: string;
}

/** What one request leaves in the audit log. */
export class Trail {
  private seen = new Map<string, Set<string>>();
  private refused = new Set<string>();

  constructor(
    private readonly log: AuditLog,
    private readonly caller: Caller,
  ) {}

  saw({ dataset, learner }: Person): void {
    this.seen.set(dataset, (this.seen.get(dataset) ?? new Set()).add(learner));
  }

  wasRefused(field: string): void {
    this.refused.add(field);
  }

  /** Written at once, before anything is done. */
  record(kind: AuditEntry['kind'], what: string, args: Record<string, unknown>): void {
    const { details, learners } = auditedArguments(args);
    this.write(
      kind,
      what,
      details,
      learners.flatMap((text) => this.log.keysMeantBy(text)),
    );
  }

  /** Writes what has been seen and refused. It comes before the answer is sent. */
  flush(what: string): void {
    const { seen, refused } = this;
    [this.seen, this.refused] = [new Map(), new Set()];
    for (const [dataset, learners] of seen) this.write('READ', what, { dataset }, [...learners]);
    if (refused.size > 0) this.write('REFUSED', what, { fields: [...refused] }, []);
  }

  private write(
    kind: AuditEntry['kind'],
    what: string,
    details: AuditEntry['details'],
    learners: string[],
  ): void {
    this.log.record({ who: this.caller.name, role: this.caller.role, kind, what, details, learners });
  }
}
