"""`codegen report`: the summary, merging, baselines and the page."""

import sys
from html.parser import HTMLParser

import pytest
from click.testing import CliRunner

from codegen.cli.commands import main
from tests.report.results_files import HOSTILE, OPS, failure, op


def report(*arguments, status):
    done = CliRunner().invoke(main, ["report", *arguments], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done.output


class Page(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.text = [], ""
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))

    def handle_data(self, data):
        self.text += data

    @property
    def shown_ops(self):
        bodies = (attributes for tag, attributes in self.tags if tag == "tbody")
        return [body["data-op"] for body in bodies if "hidden" not in body]


def test_summary(saved):
    assert report(saved("r.json", OPS), status=1).splitlines() == [
        "torch 2.13.0, cpu, seed 0, generated kernels",
        "",
        "Family     ops  passed  known failure  skipped  failed  cases",
        "reduction    1       0              0        0       1     10",
        "pointwise    2       1              1        0       0     20",
        "other        1       0              0        1       0      0",
        "",
        "                 ops  passed  known failure  skipped  failed  cases",
        "Op groups          3       1              1        1       0     20",
        "Other functions    1       0              0        0       1     10",
        "All                4       1              1        1       1     30",
        "",
        "Static Runtime kernels seen",
        "       2  out",
        "       1  stock",
        "",
        "Ops skipped",
        "       1  no CPU kernel",
        "",
        "Through the device's fallback (1)",
        "  sum",
        "",
        "Known failures that did not fail (1)",
        "  add.Tensor at mine.yaml:4",
        "",
        "Failed (1)",
        "  sum  element 1 differs",
    ]


def test_known_failures_and_unknown_keys_are_no_error(saved):
    report(saved("r.json", {"gelu": op("known_failure", later=1)}, later=2), status=0)


@pytest.mark.parametrize("ops", [{}, {"a": op("skipped")}])
def test_a_run_that_compared_nothing_is_not_green(saved, ops):
    assert "nothing was compared" in report(saved("r.json", ops), status=2)


@pytest.mark.parametrize(("ops", "status"), [({}, 2), ({"a": op()}, 2), ({"a": op("failed")}, 1)])
@pytest.mark.parametrize("merged", [False, True])
def test_an_incomplete_run_is_never_green(saved, tmp_path, ops, status, merged):
    files = [saved("whole.json", {"b": op()})] * merged + [saved("part.json", ops, incomplete=True)]
    warning = "The run is incomplete: only the ops finished so far are in part.json."
    assert warning in report(*files, "--html", "r.html", status=status)
    page = Page((tmp_path / "r.html").read_text(encoding="utf-8")).text
    assert warning in page and "None failed" not in page


def test_an_incomplete_baseline_is_named(saved):
    new, old = saved("new.json", {"a": op()}), saved("old.json", {}, incomplete=True)
    assert "The baseline is incomplete" in report(new, "--baseline", old, status=0)


def test_a_full_disk_leaves_the_old_page(saved, run, tmp_path):
    (old := tmp_path / "r.html").write_text("old")
    command = sys.executable, "-m", "codegen", "report", saved("r.json", OPS), "--html", old.name
    done = run("sh", "-c", 'ulimit -f 4; "$@"', "sh", *command, cwd=tmp_path, status=2)
    assert "cannot write r.html: File too large" in done.stderr
    assert old.read_text() == "old" and set(tmp_path.iterdir()) == {old, tmp_path / "r.json"}


def test_shards_merge_into_the_whole(saved):
    names = list(OPS)
    shards = [
        saved(f"{i}.json", {n: OPS[n] for n in names[i::5]}, shard={"index": i, "total": 5})
        for i in range(5)
    ]
    assert report(*shards, status=1) == report(saved("whole.json", OPS), status=1)
    assert "incomplete: no results for shard index 2, 4." in report(
        shards[0], shards[1], shards[3], status=0
    )


def test_traced_rows_add_up_and_count_once(saved):
    unread = {"source": "a.txt:3", "reason": "unknown op: foo", "rows": 2}
    large = {"source": "a.txt:9", "reason": "too large", "rows": 1}
    first = saved("0.json", {"a": op()}, trace={"rows": 12, "run": 10, "skipped": [unread]})
    second = saved("1.json", {"b": op()}, trace={"rows": 8, "run": 5, "skipped": [unread, large]})
    assert "18 read, 15 run, 3 not run\n       2  unknown op\n       1  too large" in report(
        first, second, status=0
    )


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"torch": "2.14.1"}, "torch versions: a.json has '2.13.0' and b.json has '2.14.1'"),
        ({"device": "cuda"}, "devices: a.json has 'cpu' and b.json has 'cuda'"),
        ({"seed": 1}, "seeds: a.json has 0 and b.json has 1"),
        ({"kernels": "stock"}, "--kernels modes"),
        ({"known_failures": False}, "known_failures settings"),
        ({"ops": {"a": op("failed")}}, "a.json and b.json: both hold 'a'"),
    ],
)
def test_files_of_different_runs_are_refused(saved, keys, message):
    files = saved("a.json", {"a": op()}), saved("b.json", **{"ops": {"b": op()}, **keys})
    assert message in report(*files, status=2)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "EOF while parsing"),
        (b'{"format": 1,\n "ops": {', "line 2"),
        (b"[]", "should be an object"),
        (b"[" * 100_000, "recursion limit"),
        (b"\xff\xfe{\0", "not UTF-8"),
        (b'{"format": 2}', "its format is 2"),
        (b'{"format": 1}', "['torch']: Field required"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_malformed_files_are_refused(tmp_path, content, message):
    path = tmp_path / "r.json"
    path.write_bytes(content)
    output = report(str(path), status=2)
    assert str(path) in output and message in output


def test_a_wrong_value_is_located(saved):
    output = report(saved("r.json", {"add.Tensor": op("fine")}), status=2)
    assert "['ops']['add.Tensor']['status']" in output


def test_bom_and_crlf_read_like_a_clean_file(saved, tmp_path):
    clean = tmp_path / saved("r.json", OPS)
    (tmp_path / "windows.json").write_text(clean.read_text(), "utf-8-sig", newline="\r\n")
    assert report("windows.json", status=1) == report("r.json", status=1)


def test_bad_paths_are_refused(saved, tmp_path):
    path = tmp_path / saved("r.json", OPS)
    before = path.read_text()
    assert "cannot read absent.json" in report("absent.json", status=2)
    assert "cannot write absent/r.html" in report("r.json", "--html", "absent/r.html", status=2)
    assert "would overwrite" in report("r.json", "--html", str(path), status=2)
    assert path.read_text() == before


def test_baseline(saved):
    before_and_now = {
        "broke": (op(), op("failed")),
        "arrived_broken": (None, op("failed")),
        "moved": (
            op("failed", checks={"out": "failed", "meta": "passed"}),
            op("failed", checks={"out": "passed", "meta": "failed"}),
        ),
        "worse": (
            op("known_failure"),
            op("failed", checks={"out": "known_failure", "meta": "failed"}),
        ),
        "unasked": (op("failed", checks={"out": "passed", "gradient": "failed"}), op()),
        "still_broken": (op("failed"), op("failed")),
        "mended": (op("failed"), op()),
        "mended_upstream": (op("known_failure"), op()),
        "excused": (op("failed"), op("known_failure")),
        "dodged": (op("failed"), op("skipped")),
        "reached": (op("skipped"), op()),
        "removed": (op("failed"), None),
        "same": (op(), op()),
    }
    old, new = ({n: pair[i] for n, pair in before_and_now.items() if pair[i]} for i in (0, 1))
    output = report(
        saved("new.json", new, torch="2.14.1"), "--baseline", saved("old.json", old), status=1
    )
    assert output.partition("Since the baseline ")[2].strip().split("\n\n") == [
        "(torch 2.13.0, cpu, seed 0, generated kernels)",
        "Newly failing (4)\n"
        "  arrived_broken  was: absent\n"
        "  broke           was: passed\n"
        "  moved           now also in: meta\n"
        "  worse           was: known failure; fails: meta",
        "Fixed (2)\n  mended           was: failed\n  mended_upstream  was: known failure",
        "Partly fixed (1)\n  moved  now passes: out",
        "Not checked again (1)\n  unasked  was: failed in: gradient",
        "Newly known failures (1)\n  excused  was: failed",
        "Newly skipped (1)\n  dodged  was: failed",
        "Newly tested (1)\n  reached  was: skipped",
        "Only in the baseline (1)\n  removed  was: failed",
    ]


def test_page_is_self_contained_and_holds_every_op_and_script(saved, tmp_path):
    report(saved("r.json", OPS), "--html", "r.html", status=1)
    html = (tmp_path / "r.html").read_text(encoding="utf-8")
    page = Page(html)
    assert page.shown_ops == ["sum", "gelu", "add.Tensor", "cudnn_x"]
    assert page.text.count("import torch\nassert 1 < 0\n") == 3
    assert all(
        "src" not in attributes and attributes.get("href", "#").startswith("#")
        for _, attributes in page.tags
    )
    assert "url(" not in html and "@import" not in html


def test_one_case_does_not_cover_an_op(saved, tmp_path):
    report(saved("r.json", {"a": op(cases=1), "b": op(cases=2)}), "--html", "r.html", status=0)
    assert "1 of 2 ops covered" in Page((tmp_path / "r.html").read_text(encoding="utf-8")).text


def write_page_with(saved, text, name):
    """A page in which every string that a results file can hold is the text."""
    texts = dict.fromkeys(["reason", "kernel", "family", "origin", "rerun"], text)
    fault = failure(text, text, script=text, traits={text: text}, known=text, known_source=text)
    ops = {
        text: op("failed", checks={text: "failed"}, failures=[fault], stale=[text], **texts),
        f"{text}2": op("skipped", device_fallback=True, **texts),
    }
    trace = {"rows": 1, "run": 0, "skipped": [{"source": text, "reason": text, "rows": 1}]}
    settings = {"torch": text, "device": text, "kernels": text, "trace": trace}
    new, old = saved("new.json", ops, **settings), saved("old.json", {f"{text}3": op()}, **settings)
    return report(new, "--baseline", old, "--html", name, status=1)


def test_names_and_messages_stay_text(saved, tmp_path):
    write_page_with(saved, "harmless", "harmless.html")
    printed = write_page_with(saved, HOSTILE, "hostile.html")
    harmless, hostile = (
        Page((tmp_path / name).read_text(encoding="utf-8"))
        for name in ("harmless.html", "hostile.html")
    )
    shapes = [[(tag, list(keys)) for tag, keys in page.tags] for page in (harmless, hostile)]
    assert shapes[0] == shapes[1]
    assert hostile.text == harmless.text.replace("harmless", HOSTILE)
    assert "\x1b" not in printed and r"\x1b[2J" in printed
