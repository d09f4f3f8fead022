// The free text in which a learner may be named.
CALL () {
  MATCH (node:Dataset {name: $dataset}) RETURN node, node {.lastImport} AS texts
  UNION ALL
  MATCH (node:Job {dataset: $dataset}) RETURN node, node {.error, .warnings} AS texts
  UNION ALL
  MATCH (node:Model|Experiment {dataset: $dataset}) RETURN node, node {.title, .warnings} AS texts
  UNION ALL
  MATCH (:Experiment {dataset: $dataset})-[:TRIED]->(node) RETURN node, node {.problem} AS texts
  UNION ALL
  MATCH (node:FollowUp {dataset: $dataset}) WHERE node.note IS NOT NULL RETURN node, node {.note} AS texts
}
RETURN elementId(node) AS id, texts
