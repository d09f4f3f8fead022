MATCH (:Model {id: $model})-[:HAS_WEIGHTS]->(weights)
RETURN weights.format AS format, weights.preparation AS preparation, weights.layout AS layout, weights.values AS values
