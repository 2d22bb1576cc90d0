"""Work that a button starts."""

from support.fleet import until

from bootproof.services.verdicts.activity import log_activity, read_activity
from bootproof.services.workspace import open_workspace
from bootproof.web.pages.background_tasks import BackgroundTasks


def test_each_outcome_is_in_the_log_once():
    with open_workspace() as workspace:
        background_tasks = BackgroundTasks(workspace)

        def move():
            log_activity(workspace, "import-shelved", "Racer: It was moved.")
            return "It was moved."

        for work in (move, lambda: "1 list added.", lambda: "1 list added."):
            background_tasks.run("Working", work)
            until(lambda: not background_tasks.running)
        told = [each.sentence for each in read_activity(workspace, 9, after=0)]
        assert told == ["Racer: It was moved.", "1 list added.", "1 list added."]
