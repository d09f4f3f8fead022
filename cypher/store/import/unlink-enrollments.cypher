// Clears what these enrollments wrote before. It shares a transaction with what replaces it.
UNWIND $learners AS key
MATCH (learner:Learner {dataset: $dataset, key: key})
MATCH (learner)-[link:ENROLLED_IN|USED|WATCHED|SUBMITTED|HAS_ATTRIBUTE|INTERACTED_WITH]->(other)
WHERE CASE WHEN link:ENROLLED_IN THEN other.key ELSE link.course END = $course
DELETE link
