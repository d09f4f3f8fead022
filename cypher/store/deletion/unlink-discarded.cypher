// A learner's SIMILAR_TO go with their PREDICTS, so work that is cut short is found again.
MATCH (scoring:Discarded)-[link:PREDICTS]->(learner) WHERE $dataset IN [scoring.discardedFrom, scoring.dataset]
WITH scoring.id AS id, link, learner
CALL (id, link, learner) {
  CALL (id, learner) { MATCH (learner)-[similar:SIMILAR_TO {scoring: id}]->() DELETE similar }
  DELETE link
} IN TRANSACTIONS OF 2000 ROWS
