"""Turns records of a model's op calls into test cases: read, bind, shrink, state."""
