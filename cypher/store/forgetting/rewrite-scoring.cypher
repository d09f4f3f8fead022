// $rows are the positions of those who stay. The embeddings are written anew in the same transaction.
MATCH (scoring:Scoring {id: $scoring})
WITH scoring, scoring.risks AS risks
SET scoring += {
  learners: $learners, learnerCount: size($learners), unreadable: $unreadable, probabilities: $probabilities,
  risks: CASE WHEN risks IS NOT NULL THEN [row IN $rows | risks[toInteger(row)]] END
}
WITH scoring
MATCH (scoring)-[:HAS_EMBEDDINGS]->(embeddings)
DETACH DELETE embeddings
