"""Which Python runs the notebooks."""

from jupyter_client.kernelspec import KernelSpecManager


class OwnKernel(KernelSpecManager):
    """Offers one kernel: the running Python, which is the one known to have this package.

    A `python3` kernel registered by another installation would otherwise take its place.
    """

    def _kernel_dirs_default(self) -> list[str]:
        return []
