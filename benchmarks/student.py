"""A student's browser without the pixels: it sends a kernel what JupyterLab would."""

import asyncio
import io
import json
import math
from dataclasses import dataclass
from time import perf_counter
from typing import Any

from jupyter_client.jsonutil import json_default
from jupyter_client.session import Session
from jupyter_server.services.kernels.connection.base import deserialize_binary_message
from PIL import Image
from tornado.httpclient import HTTPRequest
from tornado.websocket import websocket_connect

Message = dict[str, Any]
POINTER_SECONDS = 1 / 60  # A browser reports the pointer once for each refresh of the screen.


@dataclass
class Frame:
    seconds: float  # From sending the pointer's place to holding the picture.
    width: int  # A view draws fewer pixels when its frames get slow.


def _frame(message: Message) -> Message:
    """The frame that a message brings to a canvas, if any."""
    return message["content"].get("data", {}).get("state", {}).get("frame", {})


def _light(frame: Message) -> Message | None:
    handles = [handle for panel in frame.get("panels", []) for handle in panel["handles"]]
    return next((handle for handle in handles if handle["name"] == "*light"), None)


class Student:
    def __init__(self, name: str) -> None:
        self.name, self._session, self._moves = name, Session(), 0
        self._views: dict[str, Message] = {}  # The first frame of each view that has a light.

    async def connect(self, kernel_url: str, headers: dict[str, str]) -> None:
        address = f"ws{kernel_url.removeprefix('http')}/channels?session_id={self.name}"
        request = HTTPRequest(address, headers=headers, connect_timeout=300, request_timeout=300)
        self.socket = await websocket_connect(request, max_message_size=1 << 28)

    async def _ask(self, kind: str, content: Message) -> list[Message]:
        """Send one message, and gather the answers until the kernel is idle again."""
        request = self._session.msg(kind, content) | {"channel": "shell"}
        await self.socket.write_message(json.dumps(request, default=json_default))
        answers: list[Message] = []
        while raw := await asyncio.wait_for(self.socket.read_message(), 600):
            message = json.loads(raw) if isinstance(raw, str) else deserialize_binary_message(raw)
            state = message["content"].get("execution_state")
            if state in ("restarting", "dead"):
                break
            if message["parent_header"].get("msg_id") != request["msg_id"]:
                continue
            if message["msg_type"] == "error":
                raise RuntimeError(f"{self.name} got {message['content']['evalue']!r}")
            if state == "idle":
                return answers
            answers.append(message)
        raise RuntimeError(f"The kernel of {self.name} died")

    async def run(self, notebook: Message) -> None:
        """Run All."""
        for cell in notebook["cells"]:
            if cell["cell_type"] == "code":
                code = {"code": cell["source"], "silent": False}
                for message in await self._ask("execute_request", code):
                    if message["msg_type"] == "comm_msg" and _light(_frame(message)):
                        self._views.setdefault(message["content"]["comm_id"], _frame(message))
        if not self._views:
            raise ValueError("This lesson has no view with a light to drag: choose another")

    async def drag(self, seconds: float) -> list[Frame]:
        """Circle the first light. While an update is in flight, the pointer's places are merged."""
        canvas, first = next(iter(self._views.items()))
        width, height = first["box"]
        frames, end = [], perf_counter() + seconds
        while (start := perf_counter()) < end:
            radius, self._moves = 0.3 * min(width, height), self._moves + 1
            place = [width / 2 + radius * math.cos(start), height / 2 + radius * math.sin(start)]
            grab = {"name": "*light", "index": 0, "at": place, "count": self._moves}
            update = {"method": "update", "state": {"hand": {"grab": grab}}, "buffer_paths": []}
            answers = await self._ask("comm_msg", {"comm_id": canvas, "data": update})
            took = perf_counter() - start

            drawn = [message for message in answers if _frame(message)]
            light = _light(_frame(drawn[-1])) if drawn else None
            if not light or math.dist((light["x"], light["y"]), place) > 1:
                raise RuntimeError(f"The view of {self.name} did not follow the hand")
            if error := _frame(drawn[-1])["error"]:
                raise RuntimeError(f"The view of {self.name} shows {error}")
            frames.append(Frame(took, Image.open(io.BytesIO(drawn[-1]["buffers"][0])).width))
            await asyncio.sleep(POINTER_SECONDS - took)
        return frames
