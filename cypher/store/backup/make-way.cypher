// The backup's data is as old as its last migration, so the later ones are to be applied again.
MATCH (node:Job|Migration) WHERE node:Job OR node.number > $migration
DELETE node
