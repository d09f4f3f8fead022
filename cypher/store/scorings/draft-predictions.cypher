MATCH (scoring:Scoring {id: $scoring})
UNWIND $predictions AS row
MATCH (learner:Learner {dataset: $dataset, key: row.learner})
CREATE (scoring)-[:PREDICTS {
  label: row.label, risk: row.risk, probabilities: row.probabilities, embedding: row.embedding
}]->(learner)
