"""One file an agent. Each sets `AGENT`, which is all that it takes to be found."""
