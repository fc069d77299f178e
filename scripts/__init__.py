"""Tools for working on memclean. Run each as `python -m scripts.NAME`."""
