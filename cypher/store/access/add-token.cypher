MERGE (token:Token {name: $name})
ON CREATE SET token.hash = $hash, token.role = $role, token.protectedAttributes = $protectedAttributes,
  token.courses = $courses, token.createdAt = datetime(), token.expiresAt = datetime($expiresAt)
RETURN token.hash = $hash AS isNew
