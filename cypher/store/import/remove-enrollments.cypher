// What is left of these enrollments once they are unlinked. Follow-ups stay, since no import could bring them back.
// A learner goes too if nothing else refers to them.
UNWIND $learners AS key
MATCH (learner:Learner {dataset: $dataset, key: key})
CALL (learner) { MATCH (learner)<-[tie:INTERACTED_WITH {course: $course}]-() DELETE tie }
CALL (learner) { MATCH (learner)-[similar:SIMILAR_TO {course: $course}]-() DELETE similar }
CALL (learner) { MATCH (learner)<-[prediction:PREDICTS]-(:Scoring {course: $course}) DELETE prediction }
WITH learner
WHERE NOT EXISTS { (learner)-[:ENROLLED_IN|HAS_FOLLOW_UP]->() }
  AND NOT EXISTS { MATCH (scoring:Scoring {dataset: $dataset}) WHERE learner.key IN scoring.learners + scoring.unreadable }
DETACH DELETE learner
