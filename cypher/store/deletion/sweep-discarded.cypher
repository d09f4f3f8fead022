// Parts go before what holds them, so work that is cut short is found again.
MATCH path = (:Discarded {discardedFrom: $dataset})
  -[:HAS_EMBEDDINGS|HAS_WEIGHTS|HAS_DOCUMENT|HAS_EPOCH|MEASURED|TRIED*0..2]->(node)
WITH node ORDER BY length(path) DESC
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 100 ROWS
