"""Answers the engine's questions that only Python can. See Note [Twins]."""
