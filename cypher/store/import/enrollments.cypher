// What a learner is linked to is looked up once, and then reached by position or element id: a million index seeks cost more than the writes.
UNWIND $courses AS part
MATCH (course:Course {dataset: $dataset, key: part.key})
WITH course, part.key AS key, part.rows AS rows,
  COLLECT { MATCH (course)-[has:HAS_RESOURCE]->(resource) RETURN resource ORDER BY has.position } AS resources,
  COLLECT { MATCH (course)-[has:HAS_ASSESSMENT]->(assessment) RETURN assessment ORDER BY has.position } AS assessments
UNWIND rows AS cells
MATCH (learner) WHERE elementId(learner) = cells[0]
CREATE (learner)-[:ENROLLED_IN {
  outcome: cells[1], result: cells[2], grade: cells[3],
  registeredDay: toInteger(cells[4]), withdrawnDay: toInteger(cells[5]), events: toInteger(cells[6]), log: cells[7]
}]->(course)
WITH learner, key, resources, assessments, cells[8] AS row WHERE row IS NOT NULL
CALL (learner, key, row, resources) {
  UNWIND row.used AS use
  WITH use, resources[toInteger(use[0])] AS resource
  CREATE (learner)-[:USED {
    course: key, events: toInteger(use[1]), firstDay: toInteger(use[2]), lastDay: toInteger(use[3]), seconds: toInteger(use[4])
  }]->(resource)
}
CALL (learner, key, row, resources) {
  UNWIND row.watched AS use
  WITH use, resources[toInteger(use[0])] AS video
  CREATE (learner)-[:WATCHED {
    course: key, events: toInteger(use[1]), firstDay: toInteger(use[2]), lastDay: toInteger(use[3]), seconds: toInteger(use[4]),
    covered: use[5]
  }]->(video)
}
CALL (learner, key, row, assessments) {
  UNWIND row.submissions AS work
  WITH work, assessments[toInteger(work.assessment)] AS assessment
  CREATE (learner)-[:SUBMITTED {
    course: key, day: toInteger(work.day), score: work.score, banked: work.banked, attempts: work.attempts
  }]->(assessment)
}
CALL (learner, key, row) {
  UNWIND row.attributes AS id
  MATCH (attribute) WHERE elementId(attribute) = id
  CREATE (learner)-[:HAS_ATTRIBUTE {course: key}]->(attribute)
}
CALL (learner, key, row) {
  UNWIND row.ties AS tie
  MATCH (other) WHERE elementId(other) = tie[0]
  CREATE (learner)-[:INTERACTED_WITH {
    course: key, layer: tie[1], day: toInteger(tie[2]), weight: tie[3], statements: [id IN tie[4] | toInteger(id)]
  }]->(other)
}
