// Lists, not maps: there are several of each to an enrollment, and the keys would be most of the traffic.
MATCH (course:Course {dataset: $dataset, key: $course})
CALL (course) {
  MATCH (course)<-[enrollment:ENROLLED_IN]-(learner) WHERE $learners IS NULL
  RETURN learner, enrollment
  UNION ALL
  UNWIND $learners AS key
  MATCH (learner:Learner {dataset: $dataset, key: key}) USING INDEX learner:Learner(dataset, key)
  MATCH (learner)-[enrollment:ENROLLED_IN]->(course)
  RETURN learner, enrollment
}
RETURN learner.key AS learner, enrollment.outcome AS outcome, enrollment.result AS result, enrollment.grade AS grade,
  enrollment.registeredDay AS registeredDay, enrollment.withdrawnDay AS withdrawnDay, enrollment.log AS log,
  [(learner)-[has:HAS_ATTRIBUTE]->(a) WHERE coalesce(has.course = $course, $withOwnAttributes)
    | [a.name, a.value, a.number, a.protected, has.course IS NULL]] AS attributes,
  [(learner)-[s:SUBMITTED {course: $course}]->(a) | [a.key, s.day, s.score, s.banked, s.attempts]] AS submissions,
  [(learner)-[t:INTERACTED_WITH {course: $course}]->(other) | [other.key, t.layer, t.day, t.weight, t.statements]] AS ties
