// Each comes with its links, so that both are of one moment. Weights are large and never edited, and are read later.
MATCH (node:$LABELS) WHERE none(label IN labels(node) WHERE label IN $bulk)
RETURN elementId(node) AS id, labels(node) AS labels,
  CASE WHEN NOT node:Weights|DocumentPart THEN properties(node) END AS properties,
  COLLECT {
    MATCH (node)-[link]-(other) WHERE startNode(link) = node OR any(label IN labels(other) WHERE label IN $bulk)
    RETURN [type(link), elementId(startNode(link)), elementId(endNode(link)), properties(link)] ORDER BY elementId(link)
  } AS links
ORDER BY id
