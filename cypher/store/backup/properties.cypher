MATCH (node) WHERE elementId(node) = $id
RETURN properties(node) AS properties
