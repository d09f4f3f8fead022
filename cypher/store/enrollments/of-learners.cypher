UNWIND $keys AS wanted
MATCH (learner:Learner {dataset: wanted.dataset, key: wanted.key})-[enrollment:ENROLLED_IN]->(course)
WITH * ORDER BY coalesce(course.start, date('0001-01-01')), course.key
RETURN learner.dataset AS dataset, learner.key AS learner, course.key AS course,
  enrollment.outcome AS outcome, enrollment.result AS result, enrollment.grade AS grade, enrollment.events AS events,
  enrollment.registeredDay AS registeredDay, enrollment.withdrawnDay AS withdrawnDay
