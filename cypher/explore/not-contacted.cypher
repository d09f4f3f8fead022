// Who is at risk in a course, by the current model's latest scoring, and has been neither contacted nor cleared?
//
// $dataset: The dataset's name
// $course: The course's key
// $target = "AT_RISK": What the model predicts
// $threshold = 0.5: The least risk that counts
MATCH (:Dataset {name: $dataset})-[:CURRENT]->(:Model {target: $target})
  -[:PRODUCED]->(scoring:Scoring {dataset: $dataset, course: $course, latest: true})
  -[prediction:PREDICTS]->(learner:Learner)
WHERE prediction.risk >= $threshold
  AND NOT (learner)-[:HAS_FOLLOW_UP]->(:FollowUp {course: $course})
RETURN learner.key AS learner, scoring.day AS day, round(prediction.risk, 3) AS risk
ORDER BY prediction.risk DESC, learner
