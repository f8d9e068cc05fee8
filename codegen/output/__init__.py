"""The generated folder: its manifest, writing it, and checking that it is fresh."""
