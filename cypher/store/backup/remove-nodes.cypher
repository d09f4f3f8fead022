MATCH (node) WHERE node:Restoring OR any(label IN labels(node) WHERE label IN $bulk)
CALL (node) { DELETE node } IN TRANSACTIONS OF 500 ROWS
