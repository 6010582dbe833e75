"""What widgets are built on, in `core`; and `Upload`, which any lesson may use."""

from coursekit.explore.upload import Upload

__all__ = ["Upload"]
