// Those that a running job or a backup may be reading or rewriting wait for the next time.
MATCH (model:Model)-[:PRODUCED]->(old:Scoring) WHERE old.id IN $ids
  AND NOT EXISTS { MATCH (pause:Lock) WHERE pause.pausesUntil > datetime() }
  AND NOT EXISTS {
    MATCH (job:Job) WHERE job.leaseUntil > datetime() AND NOT job.kind IN ['TRAIN', 'EXPERIMENT']
      AND (old.dataset IN job.needs OR model.dataset IN job.needs)
  }
WITH model, collect(old) AS scorings, max(old.supersededIn) AS revision
// The model's scorings can no longer be seen as they stood before this revision.
SET model.oldestRevision = CASE WHEN model.oldestRevision > revision THEN model.oldestRevision ELSE revision END
FOREACH (old IN scorings | DETACH DELETE old)
RETURN sum(size(scorings)) AS count
