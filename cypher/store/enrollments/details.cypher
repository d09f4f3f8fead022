UNWIND $keys AS wanted
MATCH (learner:Learner {dataset: wanted.dataset, key: wanted.learner})
MATCH (learner)-[enrollment:ENROLLED_IN]->(:Course {dataset: wanted.dataset, key: wanted.course})
RETURN wanted.dataset AS dataset, wanted.course AS course, wanted.learner AS learner, enrollment.log AS log,
  COLLECT {
    MATCH (learner)-[:HAS_ATTRIBUTE {course: wanted.course}]->(attribute)
    RETURN attribute {.name, .value, .number, .protected} ORDER BY attribute.name
  } AS attributes,
  COLLECT {
    MATCH (learner)-[work:SUBMITTED {course: wanted.course}]->(assessment)
    RETURN work {.day, .score, .banked, assessment: assessment {.key, .kind, .dueDay, .weight}}
    ORDER BY work.day, assessment.key
  } AS submissions
