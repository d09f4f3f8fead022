// Some networks read what a learner does in their other courses. Without both starts, only a scoring without a day does.
UNWIND $changes AS change
MATCH (own:Course {dataset: $dataset, key: change.course})
MATCH (:Learner {dataset: $dataset, key: change.learner})-[:ENROLLED_IN]->(other) WHERE other <> own
WITH other, min(change.day + duration.inDays(other.start, own.start).days) AS firstDay
MATCH (model:Model)-[:PRODUCED]->(scoring:Scoring {dataset: $dataset, course: other.key})
WHERE model.architecture IN $architectures AND scoring.supersededIn IS NULL
  AND (scoring.day IS NULL OR scoring.day > firstDay)
SET scoring.stale = true
