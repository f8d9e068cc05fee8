"""Times every command and option on a small and a large input."""
