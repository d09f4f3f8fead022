import type { Center, Neighbor } from './neighborhood-query.ts';

/** From the least to the most telling. A pair gets one line, of the most telling kind that it has. */
const KINDS = ['alike', 'tied', 'influential'] as const;

interface Link {
  source: string;
  target: string;
  kind: (typeof KINDS)[number];
  /** From 0 to 1. */
  strength: number;
}

/** A tie's mask starts here, and only above it does the tie support the label. */
const NEUTRAL_INFLUENCE = 0.5;

export function influentialPeers({ explanation }: Center): Neighbor[] {
  return (
    explanation?.peers.flatMap(({ influence, enrollment }) =>
      enrollment && influence > NEUTRAL_INFLUENCE ? enrollment : [],
    ) ?? []
  );
}

/** The learner comes first. Links of neighbors count only where they lead to another neighbor. */
export function graphOf(center: Center): { nodes: Neighbor[]; links: Link[] } {
  const tied = center.peers.flatMap(({ enrollment }) => enrollment ?? []);
  const alike = center.similar?.flatMap(({ enrollment }) => enrollment ?? []) ?? [];
  const influential = influentialPeers(center);
  const nodes = new Map([center, ...influential, ...tied, ...alike].map((node) => [node.id, node]));

  const links = new Map<string, Link>();
  const link = (source: string, target: string | undefined, kind: Link['kind'], strength: number) => {
    if (target === undefined || target === source || !nodes.has(target)) return;
    const pair = [source, target].sort().join(' ');
    if (KINDS.indexOf(kind) >= KINDS.indexOf(links.get(pair)?.kind ?? 'alike'))
      links.set(pair, { source, target, kind, strength });
  };
  for (const { id, similar } of [center, ...alike])
    for (const { enrollment } of similar ?? []) link(id, enrollment?.id, 'alike', 0);
  for (const { id, peers } of [center, ...tied])
    for (const { enrollment, strength } of peers) link(id, enrollment?.id, 'tied', strength);
  for (const { id } of influential) link(center.id, id, 'influential', 1);
  return { nodes: [...nodes.values()], links: [...links.values()] };
}
