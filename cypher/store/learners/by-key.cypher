UNWIND $keys AS wanted
MATCH (learner:Learner {dataset: wanted.dataset, key: wanted.key})
RETURN learner.dataset AS dataset, learner.key AS key, learner.name AS name, learner.studentNumber AS studentNumber
