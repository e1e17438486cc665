"""Explains why a job stopped."""

import io
import re
from collections.abc import Sequence

from tensorsmith.errors import Problem, TensorsmithError
from tensorsmith.host.job import Job
from tensorsmith.host.layout import Layout
from tensorsmith.host.records import read_problems
from tensorsmith.host.remote import Remote
from tensorsmith.words import printable, size

LOG_BYTES = 2 << 20
SHOWN_LINES = 20
# A disk with less than this left is full, even if the log could not say so.
FULL_BELOW = 256 << 10
# libmamba gives no reason, and removes what it wrote, so the disk no longer looks full.
_NO_SPACE = re.compile(
    r"No space left on device|Disk quota exceeded|Not enough space left|critical libmamba Write failed"
)


class StepFailed(TensorsmithError):
    def __init__(self, *problems: Problem, unit: str, log: Sequence[str], local: bool) -> None:
        super().__init__(*problems)
        self.unit = unit
        self.log = log
        # The fault lies with this host, so another may well succeed.
        self.local = local


def is_out_of_space(text: str) -> bool:
    return bool(_NO_SPACE.search(text))


def disk_full(path: str, needed: int) -> Problem:
    return Problem(
        "disk-full",
        f"The disk or quota that holds {path} is full. "
        f"What is left to do needs about {size(max(needed, 10**6))}.",
        "Free that much (tensorsmith prune helps), or move prefix or build_dir, and run again. "
        "Finished steps are kept.",
    )


def explain_failure(remote: Remote, layout: Layout, job: Job, space_needed: int) -> StepFailed:
    step = job.current
    what = f"{step.action} {step.summary}" if step else "the job"
    path = layout.log(job.number, job.step_number)
    if job.outcome == "cancelled":
        cancelled = Problem("cancelled", f'The step "{what}" was cancelled.', "Run again to resume it.")
        return StepFailed(cancelled, unit=step.unit if step else "", log=[], local=False)

    from tensorsmith.doctor import diagnose  # Slow to import.

    data = remote.run("log_tail", path=path, size=LOG_BYTES).output
    text = data.decode(errors="replace")
    problems = read_problems(text, "tensorsmith problem:\t")
    written, free = _space_at_failure(job, layout)
    if is_out_of_space(text) or min(free.values()) < FULL_BELOW:
        # What the step had written when it stopped shows an estimate that was too low.
        problems = [disk_full(min(free, key=free.__getitem__), max(space_needed, 2 * written))]
    else:
        problems += [Problem(each.id, each.cause, each.remedy) for each in diagnose(io.BytesIO(data))[:3]]
    local = any(problem.id in ("disk-full", "compiler-oom", "server-oom") for problem in problems)
    remedy = "The active stack is as it was." if problems else "Its cause is not one that tensorsmith knows."
    problems.append(Problem("step-failed", f'The step "{what}" failed.', f"{remedy} The log is {path}"))
    lines = [
        printable(line)[:300] for line in text.splitlines() if not line.startswith("tensorsmith problem:")
    ]
    return StepFailed(*problems, unit=step.unit if step else "", log=lines[-SHOWN_LINES:], local=local)


def _space_at_failure(job: Job, layout: Layout) -> tuple[int, dict[str, int]]:
    """The bytes that the step had written, and those left in each folder, as the runner measured them."""
    failed = job.last("failed")
    numbers = [int(word) for word in failed.details if word.isdecimal()] if failed else []
    written, in_prefix, in_build_dir = numbers if len(numbers) == 3 else (0, FULL_BELOW, FULL_BELOW)
    return written, {layout.prefix: in_prefix, layout.build_dir: in_build_dir}
