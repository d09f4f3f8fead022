// Only a model's latest scoring of a course keeps its PREDICTS. The others hold their predictions packed.
MATCH (:Model {id: $model})-[:PRODUCED]->(:Scoring {latest: false})-[prediction:PREDICTS]->()
CALL (prediction) { DELETE prediction } IN TRANSACTIONS OF 10000 ROWS
