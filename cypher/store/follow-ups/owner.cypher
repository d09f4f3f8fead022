MATCH (learner:Learner)-[:HAS_FOLLOW_UP]->(followUp:FollowUp {id: $id})
RETURN followUp.dataset AS dataset, followUp.course AS course, learner.key AS learner
