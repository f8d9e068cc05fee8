"""How many of the bugs that PyTorch's users have reported the suite finds."""
