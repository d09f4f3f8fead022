// Without the notes, which a filter does not need.
UNWIND $keys AS wanted
MATCH (learner)-[:HAS_FOLLOW_UP]->(followUp:FollowUp {dataset: wanted.dataset, course: wanted.course})
RETURN wanted.dataset AS dataset, wanted.course AS course, learner.key AS learner,
  followUp.kind AS kind, followUp.at.epochMillis AS at
ORDER BY at DESC
