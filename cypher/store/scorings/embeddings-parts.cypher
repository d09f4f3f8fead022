// Forgetting a learner rewrites the parts, and lowers the count.
MATCH (:Scoring {id: $scoring, learnerCount: toInteger($learnerCount)})-[:HAS_EMBEDDINGS]->(embeddings)
WHERE toInteger($first) <= embeddings.part <= toInteger($last)
RETURN embeddings.floats AS floats ORDER BY embeddings.part
