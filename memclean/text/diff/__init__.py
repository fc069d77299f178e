"""What a change removes and adds: to show it, and to name it."""
