UNWIND $rows AS row
MATCH (from) WHERE elementId(from) = row[0]
MATCH (to) WHERE elementId(to) = row[1]
CREATE (from)-[link:$LABELS]->(to)
SET link = row[2]
RETURN count(link) AS count
