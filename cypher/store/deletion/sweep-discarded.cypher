// Parts go before what holds them, so work that is cut short is found again.
MATCH path = (root:Discarded)-[:HAS_EMBEDDINGS|HAS_WEIGHTS|HAS_DOCUMENT|HAS_EPOCH|MEASURED|TRIED*0..2]->(node)
// A model's scoring of another dataset belongs to both.
WHERE $dataset IN [root.discardedFrom, root.dataset]
WITH node ORDER BY length(path) DESC
CALL (node) { DETACH DELETE node } IN TRANSACTIONS OF 100 ROWS
