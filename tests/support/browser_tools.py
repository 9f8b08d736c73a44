"""What the live board's checks need beyond Python. Run it to be told which of them are skipped."""

import os
from pathlib import Path
from shutil import which

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
_BROWSERS = "chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"


def find_browser():
    return next(filter(None, map(which, _BROWSERS)), None)


def why_no_browser_tests():
    """What they lack, or nothing."""
    if not find_browser():
        return f"no browser is on PATH. Install one of {', '.join(_BROWSERS)}."
    if not AXE.exists():
        return "axe-core is not installed. With Node.js, `npm ci` installs it."
    return ""


def may_skip():
    return not os.environ.get("REQUIRE_PAGE_CHECKS")


if __name__ == "__main__":
    if not which("npm"):
        print("SKIPPED: the lint and the type check of the live board's page, as npm is missing.")
    if why := why_no_browser_tests():
        print(f"SKIPPED: the browser tests (tests/browser), as {why}")
