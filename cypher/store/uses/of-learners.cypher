UNWIND $owners AS owner
MATCH (learner:Learner {dataset: owner.dataset, key: owner.key})
WITH owner, COLLECT {
  MATCH (learner)-[use:USED|WATCHED]->(resource)
  WHERE (owner.courses IS NULL OR use.course IN owner.courses) AND (resource:Video OR NOT $onlyVideos)
  RETURN use {.*, dataset: owner.dataset, learner: owner.key, resource: resource.key}
  ORDER BY use.course, resource.key
} AS uses
RETURN owner, size(uses) AS totalCount,
  [use IN uses WHERE [use.course, use.resource] > [$after.course, $after.resource]][..toInteger($limit)] AS items
