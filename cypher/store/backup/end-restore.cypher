MATCH (restoring:Lock {name: 'restoring'})
DELETE restoring
