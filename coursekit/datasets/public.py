"""The public benchmarks: where each is published, on what terms, and how its files are named."""

from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class PublicSet:
    """A set that is too large, or not free enough, to come with the course.

    Attributes
    ----------
    pattern : str
        A regular expression for the end of an image's path, whatever folders lie above it. Its
        groups tell one image from another: `label` is the class, and the rest are details.
        Views with the same `object` stay together in a split.
    inner : str or None
        An archive inside the archive, which holds the images.
    mask : str or None
        The path from an image's folder to its mask, where `{}` is the image's name.
    longest_side : int or None
        The size to which pictures are reduced, so that the whole set takes under 1 GB.
    grey : bool
        Whether the pictures are grey, however their files were saved.
    unnamed_detail : str
        What to assume where a file's name leaves a detail out.
    """

    title: str
    credit: str
    n_images: int
    archive: str
    pattern: str
    example: str
    url: str | None = None
    hash: str | None = None
    inner: str | None = None
    mask: str | None = None
    longest_side: int | None = None
    grey: bool = False
    unnamed_detail: str = ""

    def mask_of(self, image: Path) -> Path:
        """Return the path of an image's mask, in a set that has them."""
        return image.parent / str(self.mask).format(image.stem)


PUBLIC_SETS = {
    "caltech101": PublicSet(
        title="Caltech-101",
        credit="Li, Andreetto, Ranzato and Perona, California Institute of Technology. CC BY 4.0.",
        n_images=8677,
        archive="caltech-101.zip",
        url="https://data.caltech.edu/records/mzrjq-6wc02/files/caltech-101.zip",
        hash="sha256:331234750fc7f77520e50d9565e8b6907b03565e30320da1401130db08c61f91",
        pattern=r"(?!BACKGROUND_Google/)(?P<label>[^/]+)/image_(?P<number>\d+)\.jpg",
        example="accordion/image_0001.jpg",
        inner="101_ObjectCategories.tar.gz",
        longest_side=200,
    ),
    "coil100": PublicSet(
        title="COIL-100",
        credit="Nene, Nayar and Murase, Columbia University. For research use.",
        n_images=7200,
        archive="coil-100.zip",
        url="https://www.cs.columbia.edu/CAVE/databases/SLAM_coil-20_coil-100/coil-100/coil-100.zip",
        hash="sha256:fcb4b8b01c0778f416d8d7a09f45082c4f7075cc74743dcddd5c44307bd4afe7",
        pattern=r"(?P<label>obj\d+)__(?P<azimuth>\d+)\.png",
        example="obj1__0.png",
    ),
    "eth80": PublicSet(
        title="ETH-80",
        credit="Leibe and Schiele, ETH Zurich. We know of no licence: cite their paper of 2003.",
        n_images=3280,
        archive="eth80-cropped256.tgz",
        url="https://datasets.d2.mpi-inf.mpg.de/eth80/eth80-cropped256.tgz",
        hash="sha256:3552a8199bbf011bcc795364496430dbf936816f89b96ddb7a28af67cc6e6c95",
        pattern=r"(?P<object>(?P<label>[a-z]+)\d+)-(?P<polar_angle>\d+)-(?P<azimuth>\d+)\.png",
        example="apple1/apple1-000-000.png",
        mask="maps/{}-map.png",
    ),
    "kth_tips": PublicSet(
        title="KTH-TIPS",
        credit="Fritz, Hayman, Caputo and Eklundh, KTH Stockholm. "
        "We know of no licence: cite their report of 2004.",
        n_images=810,
        archive="kth_tips_grey_200x200.tar",
        url="https://www.csc.kth.se/cvap/databases/kth-tips/kth_tips_grey_200x200.tar",
        hash="md5:3aab2bffd539865b237cb3a63dffb14a",
        pattern=r"(?P<label>[^/]+)/(?P<view>[^/]+)\.png",
        example="cotton/46-scale_1_im_1_grey.png",
        grey=True,
    ),
    "scenes15": PublicSet(
        title="15 scenes",
        credit="Lazebnik, Schmid and Ponce; Fei-Fei and Perona; Oliva and Torralba. "
        "We know of no licence: cite their papers of 2006, 2005 and 2001.",
        n_images=4485,
        archive="scene_categories.zip",
        url="https://web.archive.org/web/20070829035029/http://www-cvr.ai.uiuc.edu/ponce_grp/data/"
        "scene_categories/scene_categories.zip",
        hash="md5:58828019197b2ad0a7efb472e7a85c2a",
        pattern=r"(?P<label>[^/]+)/image_(?P<number>\d+)\.jpg",
        example="bedroom/image_0001.jpg",
        grey=True,
    ),
    "yale": PublicSet(
        title="The Yale Face Database",
        credit="Belhumeur, Hespanha and Kriegman, Yale University. For research use: "
        "name the database and cite their paper of 1997.",
        n_images=165,
        archive="yalefaces.zip",
        # As published, the files are GIFs with no extension, but subject01.centerlight is called
        # subject01.gif, and subject01.glasses comes twice.
        pattern=r"(?P<label>subject\d+)(?:\.(?P<condition>centerlight|glasses|happy|leftlight|"
        r"noglasses|normal|rightlight|sad|sleepy|surprised|wink))?(?:\.(?:gif|pgm|png|jpg))?",
        example="subject01.happy",
        unnamed_detail="centerlight",
        grey=True,
    ),
    "yale_b": PublicSet(
        title="The Extended Yale Face Database B, cropped",
        credit="Georghiades, Belhumeur and Kriegman; Lee, Ho and Kriegman. For research use: "
        "name the database and cite their papers of 2001 and 2005.",
        n_images=2414,
        archive="CroppedYale.zip",
        pattern=r"(?P<label>yaleB\d+)_P00A(?P<azimuth>[+-]\d+)E(?P<elevation>[+-]\d+)\.pgm",
        example="yaleB01/yaleB01_P00A+000E+00.pgm",
        grey=True,
    ),
}
