# The checks of memory-lint that apply to a Claude Code store.
version: 1
profiles:
  notes:
    include: ["*.md"]
    exclude: [MEMORY.md]
    checks:
      frontmatter: {required_keys: [name, description]}
      links: true
      staleness: {max_age_days: 90}
      structure: {max_line_length: 2000}
indexes:
  - {path: MEMORY.md, include: ["*.md"], exclude: [MEMORY.md]}
