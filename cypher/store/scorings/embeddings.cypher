UNWIND $keys AS wanted
MATCH (learner:Learner {dataset: wanted.dataset, key: wanted.learner})
MATCH (learner)<-[prediction:PREDICTS]-(scoring)
WITH wanted, prediction, scoring.id AS id WHERE id = wanted.scoring
RETURN wanted.dataset AS dataset, wanted.scoring AS scoring, wanted.learner AS learner, prediction.embedding AS embedding
