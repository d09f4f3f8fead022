MATCH (token:Token {name: $name})
DELETE token
RETURN true AS removed
