"""Which Python runs the notebooks."""

from jupyter_client.kernelspec import KernelSpec, KernelSpecManager


class OwnKernel(KernelSpecManager):
    """Offers one kernel: the running Python, which is the one known to have this package.

    A `python3` kernel registered by another installation would otherwise take its place.
    """

    def _kernel_dirs_default(self) -> list[str]:
        return []


class SharedMachineKernel(OwnKernel):
    """The same without the debugger, whose port would let any user of the machine run code."""

    def get_kernel_spec(self, kernel_name: str) -> KernelSpec:
        spec = super().get_kernel_spec(kernel_name)
        spec.metadata["debugger"] = False
        return spec
