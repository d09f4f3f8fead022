// Where each of $ids stands to the current model of its target.
MATCH (model:Model) WHERE model.id IN $ids
OPTIONAL MATCH (:Dataset {name: model.dataset})-[link:CURRENT]->(current:Model {target: model.target})
WHERE coalesce(current.attribute, '') = coalesce(model.attribute, '')
OPTIONAL MATCH (model)-[ruling:COMPARED_WITH]->(current)
WITH *,
  COLLECT { MATCH (model)-[:PRODUCED]->(s {dataset: model.dataset}) RETURN DISTINCT coalesce(s.course, '') } AS scored,
  COLLECT { MATCH (current)-[:PRODUCED]->(s {dataset: model.dataset}) RETURN DISTINCT coalesce(s.course, '') AS key ORDER BY key } AS served
RETURN model.id AS id, current.id AS current, link.reason AS currentBecause, model.createdAt > current.createdAt AS isNewer,
  ruling {against: current.id, .mayReplace, .reason} AS ruling, [course IN served WHERE NOT course IN scored] AS unscored
