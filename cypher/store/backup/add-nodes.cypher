UNWIND range(0, size($rows) - 1) AS position
CREATE (node:$LABELS)
SET node = $rows[position]
RETURN elementId(node) AS id ORDER BY position
