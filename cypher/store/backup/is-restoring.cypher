RETURN EXISTS { (:Lock {name: 'restoring'}) } AS isRestoring
