"""The report page in Chromium, at the widths of a phone, a small window and a desktop."""

import shutil

import pytest
from click.testing import CliRunner
from playwright.sync_api import expect, sync_playwright

from codegen.cli.commands import main
from tests.report.results_files import HOSTILE, OPS, failure, op

pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="needs chromium on PATH")

LONG = "_upsample_bicubic2d_aa_backward_with_a_long_name"
CHECKS = "eager inputs aliasing layout precision out in_place meta static_runtime graphs rejection"
CHECKS += " distribution gradient fake decomposition exact definition sparse overlap misuse drift"
RAISES = "raises: … is not supported"


def failing(family, cause, message="wrong " * 40):
    checks = {**dict.fromkeys(CHECKS.split(), "passed"), "out": "failed"}
    fault = failure(message=message, cause=cause, script="assume = " + "x" * 300, traits={"a": "b"})
    return op("failed", family=family, checks=checks, failures=[fault], rerun="op_tests --ops a")


RUN = {
    **OPS,
    HOSTILE: op(),
    **{f"plain{n}": op(family="pointwise") for n in range(60)},
    "cumsum": failing("scans", "eager: values"),
    "sum.dim_IntList": op(drift={"cases": 40, "changed": 7, "ulps": 2}),
    "abs": failing("images", RAISES, message="its sum is wrong"),
    f"{LONG}.first": failing("images", RAISES),
    f"{LONG}.second": failing("images", RAISES),
}


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def opened(browser, saved, tmp_path):
    files = saved("new.json", RUN), "--baseline", saved("old.json", {"gelu": OPS["gelu"]})
    assert CliRunner().invoke(main, ["report", *files, "--html", "r.html"]).exit_code == 1
    pages, errors = [], []

    def open_page(filters="", width=1400, scheme="light"):
        page = browser.new_page(viewport={"width": width, "height": 844}, color_scheme=scheme)
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(f"{(tmp_path / 'r.html').as_uri()}#{filters}")
        pages.append(page)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert errors == []


def rows(page):
    return page.locator("tbody:visible th")


@pytest.mark.parametrize(
    ("filters", "shown"),
    [
        ("search=IGNORES+gaps", ["gelu"]),
        ("check=out&status=passed&kernel=stock", ["sum"]),
        ("family=reduction&change=Newly+failing", ["sum"]),
        ("search=assume", []),  # which only scripts hold
    ],
)
def test_filters_come_from_the_address(opened, filters, shown):
    page = opened(filters)
    expect(rows(page)).to_have_text(shown)
    expect(page.locator("#shown")).to_have_text(f"{len(shown)} of {len(RUN)} ops")


def test_a_search_gives_the_name_first_and_clearing_it_restores_the_order(opened):
    page = opened()
    at_first = rows(page).all_text_contents()
    page.get_by_label("search").fill("sum")
    expect(rows(page)).to_have_text(["sum", "sum.dim_IntList", "cumsum", "abs"])
    page.get_by_label("search").fill("")
    assert rows(page).all_text_contents() == at_first


def test_the_worst_families_and_causes_come_first_with_their_counts(opened):
    page = opened()
    assert page.locator(".families .name").all_text_contents()[0] == "images"
    expect(page.locator(".families .pill")).to_have_text(["3 failed", "1 failed", "1 failed"])
    expect(page.locator("#causes b")).to_have_text(["3", "1", "1"])
    page.get_by_role("link", name=RAISES).click()
    expect(rows(page)).to_have_text(["abs", f"{LONG}.first", f"{LONG}.second"])


def test_harmless_drift_is_shown(opened):
    details = opened("op=sum.dim_IntList").locator(".details:visible")
    expect(details).to_contain_text("7 of 40 cases changed, by at most 2 ulp")


@pytest.mark.parametrize("width", [390, 861, 900, 1100, 1400])
def test_an_open_row_fits_the_window_with_its_whole_name(opened, width):
    page = opened(f"op={LONG}.second", width)
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    for part in page.locator("tbody:visible :is(th, .message, .copy, td.status)").all():
        box = part.bounding_box()
        assert box["x"] >= 0 and box["x"] + box["width"] <= width
        assert part.evaluate("part => part.scrollWidth <= part.clientWidth + 1")
    assert rows(page).bounding_box()["width"] >= 200
    expect(page.locator(".message:visible")).to_be_in_viewport()
    expect(page.locator(".copy:visible").first).to_be_in_viewport()


def test_the_focus_follows_a_link_and_stays_on_clear(opened):
    page = opened()
    page.locator("#changes").get_by_role("link", name="cumsum").press("Enter")
    expect(page.get_by_role("button", name="cumsum")).to_be_focused()
    page.locator("#changes").get_by_role("link", name="plain0", exact=True).press("Enter")
    expect(rows(page)).to_be_focused()
    page.get_by_role("button", name="Clear").press("Enter")
    expect(rows(page)).to_have_count(len(RUN))
    expect(page.get_by_role("button", name="Clear")).to_be_focused()


# Each text's colour against the backgrounds behind it, painted one over another.
CONTRASTS = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const luminance = (colours) => {
    for (const colour of colours) (pen.fillStyle = colour), pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((byte) =>
      byte <= 10 ? byte / 255 / 12.92 : ((byte / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (part) =>
    part ? [...behind(part.parentElement), getComputedStyle(part).backgroundColor] : [];
  const hasText = (part) => part.matches(".mark") ||
    [...part.childNodes].some((child) => child.nodeType === 3 && child.data.trim());
  return [...document.querySelectorAll("body *")]
    .filter((part) => part.checkVisibility() && hasText(part))
    .map((part) => {
      const back = luminance(behind(part)), text = luminance([getComputedStyle(part).color]);
      return [Math.max(back / text, text / back), part.outerHTML.slice(0, 80)];
    });
}"""


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_all_text_has_the_contrast_of_wcag_aa(opened, scheme):
    page = opened(scheme=scheme)
    page.get_by_role("button", name="Expand all").click()
    contrasts = page.evaluate(CONTRASTS)
    assert len(contrasts) > 500
    assert [its for its in contrasts if its[0] < 4.5] == []
