CALL () {
  MATCH (token:Token {hash: $hash}) RETURN token
  UNION ALL
  WITH 1 AS once WHERE $hash IS NULL
  MATCH (token:Token) RETURN token
}
RETURN token.name AS name, token.role AS role, token.protectedAttributes AS protectedAttributes,
  token.courses AS courses, token.createdAt.epochMillis AS createdAt, token.expiresAt.epochMillis AS expiresAt
ORDER BY name
