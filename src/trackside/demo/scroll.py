"""Making the demo's page follow new messages, as Discord does.

simcord's preview stays where it is, so a draft would open out of sight and Play would seem dead.
It has no hook for a script, hence the patch, and the exact version in `pyproject.toml`.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from simcord.preview._server import PreviewServer

_SCRIPT = """
{
  const timeline = document.getElementById("channel-timeline");
  const list = document.getElementById("channel-message-list");
  let newest, following = false;
  const follow = () => { if (following) timeline.scrollTop = timeline.scrollHeight; };
  new MutationObserver(() => {
    const last = list.lastElementChild;
    const seen = `${last?.dataset.messageId} ${last?.querySelector("p")?.textContent}`;
    if (seen !== newest) following = true;
    newest = seen;
    requestAnimationFrame(follow);
  }).observe(list, { childList: true, subtree: true });
  new ResizeObserver(() => requestAnimationFrame(follow)).observe(list);
  for (const kind of ["wheel", "touchmove", "pointerdown", "keydown"]) {
    document.addEventListener(kind, () => { following = false; }, { capture: true, passive: true });
  }
  // On a phone, a command's long description would push the send arrow out of sight.
  document.querySelector(".channel-composer").style.gridTemplateColumns = "minmax(0, 1fr)";
}
"""


@contextmanager
def following_new_messages() -> Iterator[None]:
    """Makes any preview that is opened inside it follow new messages."""
    serve = PreviewServer._static

    async def serve_with_script(server: PreviewServer, request: Any) -> Any:
        response = await serve(server, request)
        if request.path == "/app.js":
            response.text += _SCRIPT
        return response

    with patch.object(PreviewServer, "_static", serve_with_script):
        yield
