UNWIND $pieces AS piece
CREATE (:Checkpoint {
  job: $leader.id, part: toInteger($number), version: $version, piece: toInteger(piece.position), bytes: piece.bytes
})
