// A model takes over from an older one of its target. While that one has predictions and this one has none, it waits.
MATCH (model:Model {id: $model}) WHERE model.leak IS NULL
MATCH (dataset:Dataset {name: model.dataset})
SET dataset.primaryTarget = coalesce(dataset.primaryTarget, model.target)
WITH dataset, model
OPTIONAL MATCH (dataset)-[link:CURRENT]->(current:Model {target: model.target})
WITH *,
  EXISTS { (model)-[:PRODUCED]->({dataset: dataset.name}) } AS hasPredictions,
  EXISTS { (current)-[:PRODUCED]->({dataset: dataset.name}) } AS currentHasPredictions
WHERE current IS NULL OR CASE
  WHEN hasPredictions = currentHasPredictions THEN model.createdAt > current.createdAt
  ELSE hasPredictions
END
DELETE link
CREATE (dataset)-[:CURRENT]->(model)
