"""The pages that ask questions: odds, dice and the lab. Each form comes from its question."""
