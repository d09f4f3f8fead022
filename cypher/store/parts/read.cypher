MATCH (checkpoint:Checkpoint {job: $job}) WHERE checkpoint.part IN $numbers
RETURN checkpoint.part AS number, checkpoint.bytes AS bytes ORDER BY checkpoint.piece
