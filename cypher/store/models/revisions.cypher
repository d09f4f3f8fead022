MATCH (model:Model) WHERE model.id IN $ids
RETURN model.id AS id, model.scoringRevision AS scoringRevision, coalesce(model.oldestRevision, 0) AS oldestRevision
