"""Fetch the pretrained network's weights, once."""

from functools import cache
from pathlib import Path

from coursekit.arrays import Array

NETWORK = "facebook/dinov2-small"
"""Its name on Hugging Face. It is by Meta AI, under the Apache 2.0 licence."""

_FILE = "model.safetensors"

_HOW_TO_FETCH = """\
The network is not on this computer, and could not be downloaded.

Connect to the internet and run this again. It fetches 88 MB from Hugging Face, once, and works
offline after that. If this computer must stay offline, run it on another one, and copy the folder
{folder.name} from that computer's .cache/huggingface/hub into
    {folder.parent}

The download said: {reason}"""

_HOW_TO_MEND = """\
The network would not load, so its file may be damaged. Delete the folder
    {folder}
and run this again, which downloads it afresh.

The loader said: {reason}"""


class NetworkUnavailable(RuntimeError):
    """The network's weights are missing or damaged. The message says what to do."""

    def _render_traceback_(self) -> list[str]:
        # A notebook shows these lines in place of a traceback.
        return str(self).splitlines()


@cache
def load_network() -> dict[str, Array]:
    """Return DINOv2-small's weights: a read-only array for each name, such as "layernorm.bias".

    The first call ever downloads them. Later calls use the copy on disk, and ask nothing of the
    internet. If they cannot be had, `NetworkUnavailable` says what to do.
    """
    from huggingface_hub import constants, hf_hub_download, try_to_load_from_cache
    from safetensors import SafetensorError
    from safetensors.numpy import load_file

    folder = Path(constants.HF_HUB_CACHE, "models--" + NETWORK.replace("/", "--"))
    path = try_to_load_from_cache(NETWORK, _FILE)
    if not isinstance(path, str):
        print(f"Downloading {NETWORK} (88 MB). This happens only once.")
        try:
            path = hf_hub_download(NETWORK, _FILE)
        except Exception as error:  # It passes on the errors of its own dependencies.
            raise NetworkUnavailable(_HOW_TO_FETCH.format(folder=folder, reason=error)) from error
    try:
        weights = load_file(path)
    except (SafetensorError, OSError) as error:
        raise NetworkUnavailable(_HOW_TO_MEND.format(folder=folder, reason=error)) from error
    for array in weights.values():
        array.flags.writeable = False  # Every caller shares them.
    return weights
