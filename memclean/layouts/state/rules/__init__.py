"""What can be wrong with a state file and its backups."""

from memclean.layouts.state.rules.backup_old import BACKUP_OLD
from memclean.layouts.state.rules.damage import DAMAGE_RULES
from memclean.layouts.state.rules.no_cli_folder import NO_CLI_FOLDER
from memclean.layouts.state.rules.unrecoverable import STATE_HANDWRITTEN, STATE_MISSING
from memclean.rules.files import FILE_RULES
from memclean.rules.rule import Rule
from memclean.rules.strays import STRAY_FILE

RULES: tuple[Rule, ...] = (
    *FILE_RULES,
    STATE_MISSING,
    *DAMAGE_RULES,
    NO_CLI_FOLDER,
    STATE_HANDWRITTEN,
    STRAY_FILE,
    BACKUP_OLD,
)
