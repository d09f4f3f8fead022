UNWIND $keys AS wanted
MATCH (learner:Learner {dataset: wanted.dataset, key: wanted.learner})-[:HAS_FOLLOW_UP]->(followUp)
WHERE followUp.course = wanted.course
RETURN followUp.id AS id, wanted.dataset AS dataset, wanted.course AS course, wanted.learner AS learner,
  followUp.kind AS kind, followUp.note AS note, followUp.by AS by,
  followUp.at.epochMillis AS at, followUp.recordedAt.epochMillis AS recordedAt,
  followUp.model AS model, followUp.day AS day, followUp.risk AS risk
ORDER BY at DESC, recordedAt DESC, id
