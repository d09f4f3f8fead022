// This pause outlasts a restore that is killed, so that no import builds on what it left.
MERGE (restoring:Lock {name: 'restoring'})
SET restoring.pausesUntil = datetime({year: 9999})
