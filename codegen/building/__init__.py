"""What `codegen test` does before a test runs: generate into a build folder, and build there."""
