"""How frames travel from Jupyter's server to the browser."""

from typing import Any

from jupyter_server.services.kernels.connection.channels import ZMQChannelsWebsocketConnection


class PromptConnection(ZMQChannelsWebsocketConnection):
    """Sends each message at once.

    TCP otherwise holds a short message until the one before is acknowledged (Nagle's algorithm),
    while the other end puts off acknowledging. A frame would wait out that delay, 40 ms on Linux.
    """

    def connect(self) -> Any:
        self.websocket_handler.set_nodelay(True)
        return super().connect()
