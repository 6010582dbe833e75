"""What widgets are built on, in `core`; and `Upload` and `Bursts`, which any lesson may use."""

from coursekit.explore.bursts import Bursts
from coursekit.explore.upload import Upload

__all__ = ["Bursts", "Upload"]
