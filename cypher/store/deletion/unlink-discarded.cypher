// A learner's SIMILAR_TO go with their PREDICTS, so work that is cut short is found again.
MATCH (scoring:Discarded {discardedFrom: $dataset})-[link:PREDICTS]->(learner)
WITH scoring.id AS id, link, learner
CALL (id, link, learner) {
  CALL (id, learner) { MATCH (learner)-[similar:SIMILAR_TO {scoring: id}]->() DELETE similar }
  DELETE link
} IN TRANSACTIONS OF 2000 ROWS
