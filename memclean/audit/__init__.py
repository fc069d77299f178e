"""Run a layout's rules, and turn offers into verified groups. All in memory."""
