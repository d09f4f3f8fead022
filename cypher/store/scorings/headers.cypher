MATCH (model:Model)-[:PRODUCED]->(scoring) WHERE model.id IN $models
RETURN model.id AS model, scoring.id AS id, scoring.job AS job, scoring.dataset AS dataset, scoring.course AS course,
  scoring.day AS day, scoring.datasetRevision AS datasetRevision, scoring.revision AS revision,
  scoring.supersededIn AS supersededIn, scoring.latest AS latest, scoring.learnerCount AS learnerCount,
  coalesce(scoring.stale, false) AS stale
ORDER BY course, day
