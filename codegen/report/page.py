"""A summary as one HTML page that needs no other file and no network."""

import base64
import hashlib
from collections import Counter, defaultdict

from codegen.installation import TEMPLATES
from codegen.render.templating import environment
from codegen.report.results import Status
from codegen.report.summary import Summary
from codegen.report.text import few

# With no more failed ops than this, the page opens with their failures showing.
_MOST_OPENED = 3


def render_page(summary: Summary) -> str:
    ops = summary.run.ops
    rank = {status: place for place, status in enumerate(Status)}
    checks = Counter(check for op in ops.values() for check in op.checks)
    changes_of = defaultdict(list)
    for kind, changes in summary.changes.items():
        for change in changes:
            changes_of[change.op].append(kind)
    script = (TEMPLATES / "report/page.js").read_text(encoding="utf-8")
    template = environment().get_template("report/page.html.j2")
    return template.render(
        summary=summary,
        statuses=list(Status),
        rows=sorted(ops.items(), key=lambda row: (rank[row[1].status], row[0].startswith("_"))),
        checks=[check for check, _ in checks.most_common()],
        kernels=sorted({op.kernel for op in ops.values() if op.kernel}),
        changes_of=changes_of,
        opened=Status.FAILED if summary.total.failed <= _MOST_OPENED else None,
        few=few,
        number="{:,}".format,
        script=script,
        # The page's security policy lets this one script run, and no other.
        script_digest=base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )
