// The other courses of learners whose standing in a course changes, each with its own earliest day of such a change.
UNWIND $changes AS change
MATCH (own:Course {dataset: $dataset, key: change.course}) WHERE own.start IS NOT NULL
MATCH (:Learner {dataset: $dataset, key: change.learner})-[:ENROLLED_IN]->(other)
WHERE other <> own AND other.start IS NOT NULL
WITH other, min(change.day + duration.inDays(other.start, own.start).days) AS firstDay
WHERE firstDay < other.observedUntil
RETURN other.key AS course, firstDay, false AS changesLabels
