"""The tracker in this process: its marks, and the text of what it finds."""

import os
import tempfile
import threading
from typing import Any, Dict, List, Optional, Tuple

from . import library

OPTIONS = "CLTRACK_OPTIONS"
ELSEWHERE = "The cltrack command has printed the stacks in its own output."


class Tracker:
    """Loads the library as a layer. That has to come before the first OpenCL call."""

    def __init__(self, suppressions: Optional[str]) -> None:
        path = library.find()
        self._library = library.load(path)
        self._lock = threading.Lock()
        self._texts: Dict[Tuple[int, int], str] = {}
        self._misuse: List[str] = []
        self._has_started = False

        # Never closed: the report at exit goes there too, and so repeats nothing.
        with tempfile.TemporaryFile() as log:
            self._log = os.dup(log.fileno())
        self._users_options = os.environ.get(OPTIONS, "")
        # Many a driver crashes on misuse, which would end the whole run.
        options = ["on-misuse=refuse", self._users_options, "quiet"]
        if "CLTRACK_CHANNEL" not in os.environ:
            options.append(f"log-path=/proc/{os.getpid()}/fd/{self._log}")
            if suppressions:
                options.append("suppressions='{}'".format(suppressions.replace("'", "''")))
        elif suppressions:
            raise library.CannotTrack("under the cltrack command, give it --suppressions instead")
        os.environ[OPTIONS] = ":".join(options)
        if not library.layer_in_use():
            os.environ["OPENCL_LAYERS"] = ":".join(
                filter(None, [os.environ.get("OPENCL_LAYERS"), path]))

        self._callbacks = (library.ProcessCallback(self._on_start),
                           library.FindingCallback(self._on_finding))
        self._observers = (
            self._library.clt_on_process_start(self._callbacks[0], None, None),
            self._library.clt_on_finding_below(library.ALL_FINDING_IDS, self._callbacks[1], None,
                                               None))

    def close(self) -> None:
        """Events at exit come after Python has ended."""
        for observer in self._observers:
            self._library.clt_observer_remove(observer)

    @property
    def has_seen_calls(self) -> bool:
        return self._has_started

    def mark(self) -> int:
        return int(self._library.clt_mark_now())

    def held_since(self, mark: int) -> int:
        return int(self._library.clt_each_held_since(mark, None, None))

    def ignore_since(self, mark: int) -> None:
        visitor = library.Visitor(
            lambda info, _: self._library.clt_ignore(info.contents.handle) is not None)
        self._library.clt_each_held_since(mark, visitor, None)

    def leaks_since(self, mark: int) -> Optional[str]:
        """The report of those that no suppression matches, if there are any."""
        self._new_text()
        count = self._library.clt_check_leaks(mark)
        text = self._new_text()
        return (text or f"leak: {count} never released. {ELSEWHERE}") if count else None

    def take_misuse(self) -> List[str]:
        with self._lock:
            taken, self._misuse = self._misuse, []
        return taken

    def _new_text(self) -> str:
        chunks = iter(lambda: os.read(self._log, 1 << 16), b"")
        return b"".join(chunks).decode(errors="replace").strip()

    def _on_start(self, _event: object, _user: object) -> None:
        """The options have been read. A test's subprocesses get the user's own."""
        self._has_started = True
        os.environ[OPTIONS] = f"quiet:{self._users_options}"

    def _on_finding(self, pointer: Any, _user: object) -> None:
        """A misuse is printed only the first time that its call makes it, but may recur."""
        event = pointer.contents
        if not event.is_error or event.suppressed:
            return
        name = self._library.clt_finding_name(event.id).decode()
        key = event.id, event.used
        with self._lock:
            if key not in self._texts:
                self._texts[key] = self._new_text() or f"{name}. {ELSEWHERE}"
            if self._texts[key] not in self._misuse:
                self._misuse.append(self._texts[key])
