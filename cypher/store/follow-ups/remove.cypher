MATCH (followUp:FollowUp {id: $id})
DETACH DELETE followUp
