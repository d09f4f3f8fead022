MATCH (learner:Learner)
WHERE learner.dataset = $dataset AND learner.key > $after
RETURN learner.dataset AS dataset, learner.key AS key, learner.name AS name, learner.studentNumber AS studentNumber
ORDER BY learner.dataset, learner.key
LIMIT toInteger($limit)
