"""Small results files, written by hand."""

HOSTILE = "</pre></script><img src=x onerror=document.title='broken'>\"'&amp;{{ 7*7 }}\x1b[2J"


def op(status="passed", **keys):
    return {"status": status, "cases": 10, "kernel": "out", "checks": {"out": status}, **keys}


def failure(check="out", message="element 1 differs\nself = ...", **keys):
    return {"check": check, "message": message, "script": "import torch\nassert 1 < 0\n", **keys}


OPS = {
    "add.Tensor": op(family="pointwise", origin="group", stale=["mine.yaml:4"]),
    "gelu": op(
        "known_failure",
        family="pointwise",
        origin="group",
        failures=[failure(known="ignores gaps")],
    ),
    "sum": op(
        "failed",
        family="reduction",
        origin="function",
        kernel="stock",
        device_fallback=True,
        checks={"out": "passed", "layout": "failed"},
        failures=[failure(known="an old fault"), failure("layout")],
    ),
    "cudnn_x": {"status": "skipped", "reason": "no CPU kernel: cuDNN", "origin": "view_group"},
}
