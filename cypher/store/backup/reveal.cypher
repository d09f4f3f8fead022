MATCH (node:Restoring {restoredAs: $labels})
SET node:$LABELS
REMOVE node:Restoring, node.restoredAs
