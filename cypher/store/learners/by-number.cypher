UNWIND $keys AS wanted
MATCH (learner:Learner {studentNumber: wanted.key}) WHERE learner.dataset = wanted.dataset
RETURN learner.dataset AS dataset, learner.key AS key, learner.name AS name, learner.studentNumber AS studentNumber
