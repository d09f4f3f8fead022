// Unless $onRequest, a model takes over only if it was found no worse than the current one, and only where that
// empties no course's list: once it has scored every course that the current one has. Between equals, the newer wins.
MATCH (model:Model {id: $model}) WHERE model.leak IS NULL
MATCH (dataset:Dataset {name: model.dataset})
// An attribute says nothing of an enrollment, so it is the primary target only while there is no other.
SET dataset.primaryTarget = coalesce(nullIf(dataset.primaryTarget, 'ATTRIBUTE'), model.target)
WITH dataset, model
OPTIONAL MATCH (dataset)-[link:CURRENT]->(current:Model {target: model.target})
WHERE coalesce(current.attribute, '') = coalesce(model.attribute, '')
OPTIONAL MATCH (model)-[ruling:COMPARED_WITH]->(current)
WITH *,
  COLLECT { MATCH (model)-[:PRODUCED]->(s {dataset: dataset.name}) RETURN DISTINCT coalesce(s.course, '') } AS scored,
  COLLECT { MATCH (current)-[:PRODUCED]->(s {dataset: dataset.name}) RETURN DISTINCT coalesce(s.course, '') } AS served
WHERE $onRequest OR current IS NULL OR (
  ruling.mayReplace AND
  all(course IN served WHERE course IN scored) AND
  (model.createdAt > current.createdAt OR (size(served) = 0 AND size(scored) > 0))
)
DELETE link
CREATE (dataset)-[:CURRENT {
  reason: CASE WHEN $onRequest THEN 'It was chosen on request.' ELSE coalesce(ruling.reason, 'It is the first for its target.') END
}]->(model)
