import type { FieldNode, GraphQLError } from 'graphql';
import type { Caller } from '../../domain/access.ts';
import { auditedArguments } from '../../domain/audited-arguments.ts';
import { UserError } from '../../domain/errors.ts';
import type { AuditEntry, AuditLog } from '../../runtime/audit-log.ts';

export interface Person {
  dataset: string;
  learner: string;
}

/** What one request leaves in the audit log. */
export class Trail {
  private seen = new Map<string, Set<string>>();

  constructor(
    private readonly log: AuditLog,
    private readonly caller: Caller,
  ) {}

  saw({ dataset, learner }: Person): void {
    this.seen.set(dataset, (this.seen.get(dataset) ?? new Set()).add(learner));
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
  flush(what: string, errors: readonly GraphQLError[] = []): void {
    const { seen } = this;
    this.seen = new Map();
    for (const [dataset, learners] of seen) this.write('READ', what, { dataset }, [...learners]);
    const refused = errors.flatMap(({ originalError: cause, nodes = [] }) =>
      cause instanceof UserError && cause.code === 'FORBIDDEN'
        ? (nodes as FieldNode[]).map(({ name }) => name.value)
        : [],
    );
    if (refused.length > 0) this.write('REFUSED', what, { fields: [...new Set(refused)] }, []);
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
