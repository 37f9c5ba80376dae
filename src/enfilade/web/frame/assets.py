"""Finds templates and static files: the shared ones here, and each feature's in its own folder."""

from pathlib import Path

from jinja2 import BaseLoader, ChoiceLoader, FileSystemLoader, PrefixLoader
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

_HERE = Path(__file__).parent


def template_loader() -> BaseLoader:
    """A feature's templates go by its name: rules/page.html is rules/templates/page.html."""
    own = {name: FileSystemLoader(folder) for name, folder in _of_features("templates").items()}
    return ChoiceLoader([FileSystemLoader(_HERE / "templates"), PrefixLoader(own)])


def static_routes() -> list[Mount]:
    """Likewise, /static/rules/page.css is rules/static/page.css."""
    folders = {f"/static/{name}": folder for name, folder in _of_features("static").items()}
    folders["/static"] = _HERE / "static"
    return [Mount(path, StaticFiles(directory=folder)) for path, folder in folders.items()]


def _of_features(kind: str) -> dict[str, Path]:
    folders = _HERE.parent.glob(f"*/{kind}")
    return {folder.parent.name: folder for folder in folders if folder.parent != _HERE}
