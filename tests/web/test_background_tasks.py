"""Work that a button starts."""

from support.fleet import until

from bootproof.services.verdicts.activity import read_activity, tell
from bootproof.services.workspace import open_workspace
from bootproof.web.pages.background_tasks import Errands


def test_each_outcome_is_in_the_log_once():
    with open_workspace() as workspace:
        errands = Errands(workspace)

        def move():
            tell(workspace, "import-shelved", "Racer: It was moved.")
            return "It was moved."

        for work in (move, lambda: "1 list added.", lambda: "1 list added."):
            errands.run("Working", work)
            until(lambda: not errands.running)
        told = [each.sentence for each in read_activity(workspace, 9, after=0)]
        assert told == ["Racer: It was moved.", "1 list added.", "1 list added."]
