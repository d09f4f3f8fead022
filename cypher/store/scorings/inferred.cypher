// What $model, or else each current model, infers of attributes that the learners have not declared.
UNWIND $keys AS wanted
MATCH (learner:Learner {dataset: wanted.dataset, key: wanted.key})<-[prediction:PREDICTS]-(scoring {latest: true})
WHERE scoring.course IS NULL
MATCH (scoring)<-[:PRODUCED]-(model:Model)
WHERE CASE WHEN wanted.model IS NULL THEN EXISTS { (:Dataset {name: wanted.dataset})-[:CURRENT]->(model) } ELSE model.id = wanted.model END
RETURN wanted, model.id AS model, model.attribute AS name, prediction.label AS value,
  head([i IN range(0, size(model.classes) - 1) WHERE model.classes[i] = prediction.label | prediction.probabilities[i]]) AS confidence,
  [(learner)-[:HAS_ATTRIBUTE]->(a) | a.name] AS declared
ORDER BY name
