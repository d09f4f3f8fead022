UNWIND $owners AS owner
MATCH (resource:Resource {dataset: owner.dataset, key: owner.key})
WITH owner, resource, CASE
  WHEN owner.courses IS NULL THEN COUNT { (resource)<-[:USED|WATCHED]-() }
  ELSE COUNT { (resource)<-[use:USED|WATCHED]-() WHERE use.course IN owner.courses }
END AS totalCount
RETURN owner, totalCount, COLLECT {
  MATCH (resource)<-[use:USED|WATCHED]-(learner)
  WHERE (owner.courses IS NULL OR use.course IN owner.courses)
    AND (learner.key > $after.learner OR (learner.key = $after.learner AND use.course > $after.course))
  WITH use, learner.key AS learner ORDER BY learner, use.course LIMIT toInteger($limit)
  RETURN use {.*, dataset: owner.dataset, learner: learner, resource: owner.key}
} AS items
