UNWIND $learners AS id
MATCH (learner)-[enrollment:ENROLLED_IN]->(course) WHERE elementId(learner) = id
RETURN course.key AS course, count(enrollment.outcome) + count(enrollment.grade) > 0 AS isLabeled
ORDER BY course
