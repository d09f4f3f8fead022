MATCH (from)-[link]->(to)
RETURN type(link) AS type, elementId(from) AS from, elementId(to) AS to, properties(link) AS properties
