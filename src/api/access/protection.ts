import { attributesMeant, measureMeant } from '../../analytics/interventions/fact-names.ts';
import type { KnownFacts } from '../../analytics/interventions/known-facts.ts';
import type { InterventionRule } from '../../domain/intervention-rule.ts';

/** An attribute that the dataset does not declare counts as protected, since nothing shows that it is harmless. */
export function isProtected(name: string, { attributes }: KnownFacts): boolean {
  const meant = attributesMeant(name, attributes);
  return meant.length === 0 || meant.some((attribute) => attribute.protected);
}

/** Whether meeting the rule, or not meeting it, tells of a protected attribute. */
export function readsProtected({ when }: InterventionRule, facts: KnownFacts): boolean {
  return when.some(({ fact, leastConfidence }) => {
    const isReadable = leastConfidence !== undefined || attributesMeant(fact, facts.attributes).length > 0;
    return isReadable && !measureMeant(fact, facts.measures) && isProtected(fact, facts);
  });
}
