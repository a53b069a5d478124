"""Files to and from the browser. They travel in pieces, as Jupyter drops messages over 10 MB."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import anywidget
import traitlets

PIECE = 2**21
MOST_BYTES = 2**30


class Transfer(anywidget.AnyWidget):
    """The browser asks, and every request gets one answer: a result, or an error to show."""

    _esm = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("own_mesh.css").read_text(encoding="utf-8")
    piece = traitlets.Int(PIECE).tag(sync=True)

    def __init__(self, **traits: Any) -> None:
        super().__init__(**traits)
        self.on_msg(self._answer)

    def handle(self, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any], bytes]:
        raise NotImplementedError

    def _answer(self, _: object, request: dict[str, Any], buffers: list[memoryview]) -> None:
        try:
            answer, data = self.handle(request, b"".join(buffers))
        except Exception as error:  # raised in a callback, it would reach nobody
            answer, data = {"error": str(error) or type(error).__name__}, b""
        self.send({"id": request["id"], **answer}, [data] if data else None)


class Upload(Transfer):
    """A button and drop zone. `receive({name: bytes})` returns the line to show when it is done."""

    role = traitlets.Unicode("upload").tag(sync=True)
    label = traitlets.Unicode("Choose a model…").tag(sync=True)
    hint = traitlets.Unicode(
        "Or drop it here: OBJ, STL, PLY, OFF, GLB, or a glTF together with its .bin."
    ).tag(sync=True)
    most = traitlets.Int(MOST_BYTES).tag(sync=True)

    def __init__(self, receive: Callable[[dict[str, bytes]], str]) -> None:
        super().__init__()
        self._receive = receive
        self._pieces: dict[str, list[bytes]] = {}

    def handle(self, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any], bytes]:
        if request["step"] == "begin":
            self._pieces = {name: [] for name in request["names"]}
        elif request["step"] == "piece":
            self._pieces[request["name"]].append(data)
        else:
            files = {name: b"".join(self._pieces.pop(name)) for name in list(self._pieces)}
            if sum(map(len, files.values())) != request["size"]:
                raise OSError("part of the upload was lost on the way; choose the file again")
            return {"text": self._receive(files)}, b""
        return {}, b""


class Download(Transfer):
    """A button for each format. `produce(suffix)` returns the name and the bytes of the file."""

    role = traitlets.Unicode("download").tag(sync=True)
    suffixes = traitlets.List([".obj", ".ply", ".glb"]).tag(sync=True)

    def __init__(self, produce: Callable[[str], tuple[str, bytes]]) -> None:
        super().__init__()
        self._produce, self._data = produce, b""

    def handle(self, request: dict[str, Any], data: bytes) -> tuple[dict[str, Any], bytes]:
        if request["step"] == "begin":
            name, self._data = self._produce(request["suffix"])
            return {"name": name, "size": len(self._data)}, b""
        end = request["start"] + self.piece
        data = self._data[request["start"] : end]
        if end >= len(self._data):
            self._data = b""
        return {}, data
