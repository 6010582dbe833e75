"""To whom Canvas and Moodle would give the files of a feedback zip, by their importers' rules."""

import zipfile


def pages_in(path):
    with zipfile.ZipFile(path) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def delivered_by_canvas(path, attachments):
    """Return the pages by user. `attachments` has the id of each user's present upload."""
    delivered = {}
    for name, page in pages_in(path).items():
        words = [word for word in name.rpartition("/")[2].split("_") if word != "LATE"]
        ids = words[1:] if words[0] == "anon" else [word for word in words if word.isdigit()]
        assert attachments[ids[0]] == ids[1] and not words[-1].startswith("link"), name
        delivered[ids[0]] = page
    return delivered


def delivered_by_moodle(path):
    """Return the pages by the number of the participant, or of the group."""
    delivered = {}
    for name, page in pages_in(path).items():
        folder, file = name.split("/")
        _, number, *plugin = folder.split("_")
        assert plugin == ["assignsubmission", "file"] and file[0] not in ".~", name
        delivered[number] = page
    return delivered
