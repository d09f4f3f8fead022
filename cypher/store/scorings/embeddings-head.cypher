// The JSON of a scoring's embeddings, which lists its learners. In pieces, since a large row is slow to decode.
MATCH (:Scoring {id: $scoring, learnerCount: toInteger($learnerCount)})-[:HAS_EMBEDDINGS]->(first {part: 0})
WITH first.json AS json, size(first.floats) AS bytesAPart
UNWIND range(0, size(json) - 1, 200000) AS start
RETURN substring(json, start, 200000) AS piece, bytesAPart ORDER BY start
