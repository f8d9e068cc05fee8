"""Where torch and this package's own files are. Nothing here imports torch."""

from importlib import metadata, util
from pathlib import Path

from codegen.errors import InputError

# The release that generated/ and the built-in data are written for.
PINNED_RELEASE = "2.13.0"

PACKAGE = Path(__file__).parent
DATA = PACKAGE / "data"
# A wheel carries these folders inside the package; a checkout has them beside it.
_ASSETS = PACKAGE if (PACKAGE / "templates").is_dir() else PACKAGE.parent
TEMPLATES = _ASSETS / "templates"
CPP = _ASSETS / "cpp"


def torch_folder() -> Path:
    spec = util.find_spec("torch")
    if spec is None or spec.origin is None:
        raise InputError("torch is not installed; install it with: pip install 'torch>=2.11'")
    return Path(spec.origin).parent


def torch_release() -> str:
    """The release without its flavour, so 2.13.0 for 2.13.0+cpu."""
    torch_folder()
    return metadata.version("torch").partition("+")[0]


def packaged_native_functions() -> Path:
    return torch_folder().parent / "torchgen/packaged/ATen/native/native_functions.yaml"
