"""The server's kernel manager, which does not keep a kernel that starts at once waiting."""

import zmq
import zmq.asyncio
from jupyter_server.services.kernels.kernelmanager import AsyncMappingKernelManager
from traitlets import default


class PromptKernelManager(AsyncMappingKernelManager):
    @default("context")
    def _context_default(self) -> zmq.asyncio.Context:
        context: zmq.asyncio.Context = super()._context_default()
        # The server knocks before any kernel can listen, and would knock again only 100 to 200 ms later.
        context.setsockopt(zmq.RECONNECT_IVL, 5)
        return context
