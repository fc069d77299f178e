"""`python -m memclean`."""

from memclean.cli import main

main()
