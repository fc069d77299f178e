- id: memclean
  name: memclean
  description: Audit an agent's Markdown memory. Name the store in `args`.
  entry: memclean audit --no-sessions
  language: python
  pass_filenames: false
  # Deleting a note leaves a dangling link, and pre-commit passes no deleted file to a hook.
  always_run: true
