UNWIND $keys AS owner
MATCH (resource:Resource {dataset: owner.dataset, key: owner.key})
CALL (owner, resource) {
  WITH resource, resource.duration AS duration
  MATCH (resource)<-[use:USED|WATCHED]-(learner) WHERE owner.courses IS NULL OR use.course IN owner.courses
  RETURN count(DISTINCT learner) AS learners, sum(use.events) AS events,
    CASE WHEN count(use.seconds) > 0 THEN sum(use.seconds) END AS seconds,
    min(use.firstDay) AS firstDay, max(use.lastDay) AS lastDay,
    avg(CASE WHEN use.covered > duration THEN duration ELSE use.covered END) AS meanCovered
}
RETURN owner, learners, events, seconds, firstDay, lastDay, meanCovered
