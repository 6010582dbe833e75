"""Load a folder, or a zip file, of one's own images."""

import io
import warnings
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from os import PathLike
from pathlib import Path

import numpy as np
from joblib import cpu_count

from coursekit import images
from coursekit.arrays import Array
from coursekit.datasets.arrangement import Place, arrange, some_of
from coursekit.datasets.copies import find_copies, linked_groups
from coursekit.datasets.dataset import Dataset
from coursekit.datasets.listing import ZIP_DAMAGE, File, Route, listing
from coursekit.parallel import in_parallel

# What phones and people keep beside photographs: videos, records of edits, and notes.
_OTHER_KINDS = (
    *(".mov", ".mp4", ".m4v", ".3gp", ".avi", ".mkv", ".webm"),
    *(".aae", ".xmp", ".json", ".xml", ".csv", ".xlsx", ".yaml"),
    *(".txt", ".md", ".rtf", ".docx", ".html", ".py", ".ipynb", "readme", "license", "licence"),
)


def from_folder(
    path: str | PathLike[str], longest_side: int | None = images.WORKING_SIDE
) -> Dataset:
    """Load a folder, or a zip file, that has a subfolder of images for each class.

    ==========================  ==============================================================
    `mugs/1.jpg`                One of the class `mugs`
    `mugs/blue/1.jpg`           All of `mugs/blue` is a group: it stays on one side of a split
    `train/mugs/1.jpg`          With `test/` beside it, a split that `evaluate.split` keeps
    ==========================  ==============================================================

    Copies of one photograph share a group too, even if resized or saved again. Hidden and system
    files are ignored. Videos and notes are left out, and named in a warning. Any other file that
    cannot be read is named in an error. Larger pictures are reduced to `longest_side`, so that
    phone photographs fit in memory. Classes and files come in sorted order.
    """
    with _image_files(path) as (files, folders):
        depth, places = arrange(str(path), [file.route for file in files], folders)
        pictures = read_files(files, longest_side, str(path))
    names = ["/".join(file.route[depth:]) for file in files]
    copies = find_copies(pictures)
    for concern in _concerns(places, names, copies):
        warnings.warn(concern, stacklevel=2)
    return Dataset(
        title=Path(path).expanduser().resolve().name,
        images=pictures,
        labels=np.array([place.label for place in places]),
        groups=linked_groups(len(files), copies + _neighbours(places)),
        names=np.array(names),
        details={"part": np.array([place.part for place in places])} if places[0].part else {},
    )


def images_in(path: str | PathLike[str], longest_side: int | None = images.WORKING_SIDE) -> Dataset:
    """Load a folder, or a zip file, of images that have no classes.

    Each is labelled with its file's name, without the ending. Other files are treated as in
    `from_folder`.
    """
    with _image_files(path) as (files, _):
        if not files:
            raise ValueError(f"There are no images in '{path}'.")
        pictures = read_files(files, longest_side, str(path))
    return Dataset(
        title=Path(path).expanduser().resolve().name,
        images=pictures,
        labels=np.array([Path(file.name).stem for file in files]),
        groups=np.arange(len(files)),
        names=np.array([file.name for file in files]),
    )


@contextmanager
def _image_files(path: str | PathLike[str]) -> Iterator[tuple[list[File], set[Route]]]:
    root = Path(path).expanduser()
    if not root.exists():
        raise FileNotFoundError(
            f"There is no folder or zip file '{path}'. "
            f"A path without a leading folder starts from {Path.cwd()}."
        )
    with listing(root) as (everything, folders):
        files: list[File] = []
        others: list[File] = []
        for file in everything:
            if _is_another_kind(file):
                others.append(file)
            else:
                files.append(file)
        if others:
            left_out = some_of((file.name for file in others), len(others))
            warnings.warn(
                f"These files are not images, and are left out: {left_out}.", stacklevel=4
            )
        yield files, folders


def read_files(files: list[File], longest_side: int | None, root: str) -> list[Array]:
    """Read the files in parallel, or raise one error that names each that cannot be read."""
    # Only JPEG shrinks as it decodes. A thread that has held a whole photograph tends to keep
    # that memory, so the other formats get fewer threads.
    all_jpeg = all(file.name.lower().endswith((".jpg", ".jpeg")) for file in files)
    n_jobs = -1 if all_jpeg else min(3, cpu_count())
    job = partial(_read, longest_side=longest_side)
    results = in_parallel(job, files, "Reading images", n_jobs)
    if failures := [f"\n  {result}" for result in results if isinstance(result, Exception)]:
        raise ValueError(
            f"{len(failures)} of the {len(files)} files in '{root}' cannot be read. "
            f"Mend each one, or move it out of the folder:{''.join(failures)}"
        )
    return [result for result in results if not isinstance(result, Exception)]


def _read(file: File, longest_side: int | None) -> Array | images.UnreadableImageError:
    failure = partial(images.UnreadableImageError, file.name)
    if file.name.endswith(".icloud"):
        return failure("is still in iCloud", "In the Finder, choose Download Now.")
    try:
        with file.open() as stream:
            # A file in a zip is checked only when it is read to its end, and is slow to seek in.
            is_on_disk = isinstance(stream, io.BufferedReader)
            return images.read(stream if is_on_disk else io.BytesIO(stream.read()), longest_side)
    except images.UnreadableImageError as error:
        return failure(error.reason, error.advice)
    except ZIP_DAMAGE:
        return failure("is damaged inside the zip file", "Download or make the zip file again.")
    except OSError as error:
        return failure(f"cannot be opened ({error.strerror or error})", "Copy it here again.")


def _is_another_kind(file: File) -> bool:
    if not file.name.lower().endswith(_OTHER_KINDS):
        return False
    try:
        with file.open() as stream:
            return not images.is_image(stream)
    except (OSError, *ZIP_DAMAGE):
        return True


def _neighbours(places: list[Place]) -> list[tuple[int, int]]:
    """Link each picture in a class's subfolder to the first one there."""
    first: dict[Place, int] = {}
    return [(first.setdefault(place, i), i) for i, place in enumerate(places) if place.subfolder]


def _concerns(places: list[Place], names: list[str], copies: list[tuple[int, int]]) -> list[str]:
    """Return what does not stop a set loading, but may be a mistake."""
    concerns = []
    sizes = Counter(place.label for place in places)
    if lonely := [label for label, size in sizes.items() if size == 1]:
        concerns.append(
            f"These classes have only one image: {some_of(lonely)}. One image cannot be both "
            "learnt and tested, so add more to each, or remove its folder."
        )
    if torn := [(i, j) for i, j in copies if places[i].label != places[j].label]:
        pairs = "; ".join(f"'{names[i]}' and '{names[j]}'" for i, j in torn)
        concerns.append(f"One picture is filed under two classes: {pairs}. Remove the wrong one.")
    # Two or three folders, each with the same subfolders, may be a split under other names.
    if len(sizes) in (2, 3) and not places[0].part:
        inside = [{place.subfolder for place in places if place.label == name} for name in sizes]
        shared = set.intersection(*inside)
        if len(shared) > 1 and "" not in shared and shared == set.union(*inside):
            concerns.append(
                f"I took {some_of(sizes)} for the classes, but each holds the same subfolders: "
                f"{some_of(sorted(shared))}. If those are the classes, rename the outer folders "
                "train, test and val."
            )
    return concerns
