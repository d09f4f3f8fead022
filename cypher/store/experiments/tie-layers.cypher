MATCH (:Learner {dataset: $dataset})-[tie:INTERACTED_WITH]->()
RETURN DISTINCT tie.layer AS layer ORDER BY layer
