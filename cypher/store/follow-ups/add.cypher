// It hangs on the learner, since an import replaces ENROLLED_IN. MERGE, since a transaction may be sent twice.
MATCH (learner:Learner {dataset: $dataset, key: $learner})
MERGE (followUp:FollowUp {id: $id})
SET followUp += {
  dataset: $dataset, course: $course, kind: $kind, note: $note, by: $by,
  at: datetime($at), recordedAt: datetime($recordedAt), model: $model, day: toInteger($day), risk: $risk
}
MERGE (learner)-[:HAS_FOLLOW_UP]->(followUp)
