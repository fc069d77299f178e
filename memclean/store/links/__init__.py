"""Where links land, which land nowhere, and which notes they never reach."""
