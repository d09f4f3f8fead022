MATCH (:Model {id: $model})-[:HAS_DOCUMENT]->(part {document: $document})
RETURN part.json AS json, part.floats AS floats
ORDER BY part.number
