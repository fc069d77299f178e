"""The report of a run that could not start."""

from memclean.report.as_json import blocked_json
from memclean.report.as_markdown import literal
from memclean.report.for_ci import github_lines, sarif
from memclean.report.json_text import dumped


def blocked_report(form: str, path: str | None, diagnostic: str) -> str:
    """Empty for `text`, whose reader has the message on standard error."""
    match form:
        case "json":
            return dumped(blocked_json(path, diagnostic))
        case "sarif":
            return dumped(sarif([], [diagnostic]))
        case "github":
            return "\n".join(github_lines([], [diagnostic]))
        case "markdown":
            return f"# Memory review\n\n- Outcome: **blocked**\n- {literal(diagnostic)}"
    return ""
