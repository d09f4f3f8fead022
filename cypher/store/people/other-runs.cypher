// How the learners of a course fared in other dated courses, a row for each of those.
MATCH (own:Course {dataset: $dataset, key: $course}) WHERE own.start IS NOT NULL
MATCH (own)<-[:ENROLLED_IN]-(learner)-[e:ENROLLED_IN]->(other) WHERE other.start IS NOT NULL
WITH other, collect([learner.key, e.registeredDay, e.withdrawnDay, e.result]) AS enrollments
RETURN toString(other.start) AS start, other.end AS end, enrollments
