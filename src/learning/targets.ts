import type { Enrollment, Result } from '../domain/course.ts';
import type { Target } from '../domain/model.ts';

interface Definition {
  /** The adverse class comes last. */
  classes: string[];
  /** Each result's class. One that is left out is not trained on. */
  labels: Partial<Record<Result, number>>;
}

const DEFINITIONS: Record<Target, Definition> = {
  AT_RISK: { classes: ['Pass', 'AtRisk'], labels: { passed: 0, failed: 1, withdrawn: 1 } },
  FAIL: { classes: ['Pass', 'Fail'], labels: { passed: 0, failed: 1 } },
  DROPOUT: { classes: ['Pass', 'Dropout'], labels: { passed: 0, withdrawn: 1 } },
};

export function classesOf(target: Target): string[] {
  return DEFINITIONS[target].classes;
}

/** Null where the outcome is unknown, or the target leaves it out. */
export function labelOf(target: Target, { result }: Enrollment): number | null {
  return result && (DEFINITIONS[target].labels[result] ?? null);
}
