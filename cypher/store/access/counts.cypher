// A dataset's counts of people and of what they did, within some of its courses.
MATCH (course:Course {dataset: $dataset}) WHERE course.key IN $courses
OPTIONAL MATCH (course)<-[enrollment:ENROLLED_IN]-(learner)
RETURN count(DISTINCT course) AS courses, count(DISTINCT learner) AS learners, count(enrollment) AS enrollments,
  sum(enrollment.events) AS events,
  sum(COUNT { (learner)-[:SUBMITTED]->()<-[:HAS_ASSESSMENT]-(course) }) AS submissions,
  sum(COUNT { (learner)-[:INTERACTED_WITH {course: course.key}]->() }) AS ties
