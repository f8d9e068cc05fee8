"""Plants faults in kernels, and counts how many of them the default run catches."""
