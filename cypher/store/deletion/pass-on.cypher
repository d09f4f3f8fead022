// Gives each target that has lost its current model another: first one that has predictions to serve, then one that
// is better than chance, then the newest. A primary target with no model left passes to the one trained first.
MATCH (dataset:Dataset {name: $dataset})
CALL (dataset) {
  MATCH (model:Model {dataset: $dataset})
  WHERE model.leak IS NULL AND NOT EXISTS {
    MATCH (dataset)-[:CURRENT]->(current:Model {target: model.target})
    WHERE coalesce(current.attribute, '') = coalesce(model.attribute, '')
  }
  WITH model
  ORDER BY COUNT { MATCH (model)-[:PRODUCED]->(s {dataset: $dataset}) RETURN DISTINCT s.course } DESC,
    model.skill = 'BETTER_THAN_CHANCE' DESC, model.createdAt DESC
  WITH model.target AS target, model.attribute AS attribute, head(collect(model)) AS heir
  CREATE (dataset)-[:CURRENT {reason: 'It took the place of a model that was deleted.'}]->(heir)
}
WITH dataset, COLLECT {
  MATCH (model:Model {dataset: $dataset}) WHERE model.leak IS NULL
  RETURN model.target ORDER BY model.target = 'ATTRIBUTE', model.createdAt
} AS targets
SET dataset.primaryTarget = CASE WHEN dataset.primaryTarget IN targets THEN dataset.primaryTarget ELSE head(targets) END
