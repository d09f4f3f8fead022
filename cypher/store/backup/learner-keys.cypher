MATCH (learner:Learner {dataset: $dataset})
RETURN learner.key AS key
