"""The seal: a Merkle tree over all that is stored, its signed checkpoints, and proofs from them."""
