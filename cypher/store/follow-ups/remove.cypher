MATCH (learner:Learner)-[:HAS_FOLLOW_UP]->(followUp:FollowUp {id: $id})
WITH followUp, followUp.dataset AS dataset, followUp.course AS course, learner.key AS learner
DETACH DELETE followUp
RETURN dataset, course, learner
