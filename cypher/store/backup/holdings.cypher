// A home whose datasets have been deleted still has the jobs that deleted them, and counts as empty.
RETURN EXISTS {
  MATCH (node) WHERE none(label IN labels(node) WHERE label IN $local)
    AND NOT (node:Job AND NOT node.state IN ['QUEUED', 'RUNNING'])
} AS hasData
