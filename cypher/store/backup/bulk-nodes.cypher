MATCH (node) WHERE any(label IN labels(node) WHERE label IN $bulk)
RETURN elementId(node) AS id, labels(node) AS labels, properties(node) AS properties
