"""The one place where checks and problems meet IPython. A web page can replace `show`."""


def show(thing: object) -> None:
    """Put `thing` under the cell that is running."""
    from IPython.display import display

    display(thing)
