// What is cleared is written anew in the same transaction.
MATCH (:Model {id: $model})-[:HAS_WEIGHTS|HAS_DOCUMENT]->(part)
WHERE part:Weights OR part.document = 'test'
DETACH DELETE part
