"""A rotten store of each layout, to try memclean on."""
