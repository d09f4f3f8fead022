// Rises whenever an import, a scoring or an erasure takes effect.
MATCH (node:Dataset|Model|Counter) WHERE NOT node:Counter OR node.name = 'erasures'
RETURN sum(coalesce(node.revision, node.scoringRevision, node.value)) AS revision
