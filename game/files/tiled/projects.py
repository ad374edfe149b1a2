"""The defaults that a Tiled project gives to a class. Tiled shows them, but does not save them in a map."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from game.errors import InputError
from game.files.reading import parse_xml, read_bytes, read_json
from game.files.tiled.resources import Resources, TiledDocument
from game.table.terrain import TerrainKind

_FOLDERS_SEARCHED = 6  # the map's folder, and those above it
_MOST_PROJECTS = 20
_UNSET = ("", "auto", "false")  # defaults that say only what a piece has anyway


@dataclass
class ClassDefaults:
    """The default properties of each class, from every project that a map belongs to."""

    by_class: dict[str, dict[str, str]] = field(default_factory=dict)
    warnings: list[str] = field(default_factory=list)

    def of(self, class_name: str) -> dict[str, str]:
        return self.by_class.get(class_name.lower(), {})


def class_defaults(document: TiledDocument, resources: Resources) -> ClassDefaults:
    """Read the defaults from a map's projects. Where two disagree, the nearer one wins, with a warning."""
    defaults, map_path = ClassDefaults(), Path(os.path.normpath(document.path.absolute()))
    folders = map_path.parents[:_FOLDERS_SEARCHED]
    projects = (path for folder in folders for path in _projects_in(folder))
    for project in islice(projects, _MOST_PROJECTS):
        resources.wanted.add(project)
        try:
            members = list(_members(project, map_path, resources))
        except (InputError, AttributeError, KeyError, TypeError) as error:
            cause = error if isinstance(error, InputError) else f"{project}: not a Tiled project"
            defaults.warnings.append(f"Its classes’ defaults are not used: {cause}")
            continue
        for class_name, name, value in members:
            # Tiled starts every new number at 0, which only water would mean.
            if value.lower() in _UNSET or (value in ("0", "0.0") and class_name != TerrainKind.IMPASSABLE):
                continue
            used = defaults.by_class.setdefault(class_name, {}).setdefault(name, value)
            if used != value:
                defaults.warnings.append(
                    f"The class “{class_name:.40}” has two defaults for {name:.40}. "
                    f"It is taken as {used:.40}, and not the {value:.40} of {project.name}"
                )
    return defaults


def _projects_in(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.glob("*.tiled-project") if path.is_file())
    except OSError:
        return []


def _members(path: Path, map_path: Path, resources: Resources) -> Iterator[tuple[str, str, str]]:
    """Yield the class, name and value of each default, or nothing if the project does not hold the map."""
    project = read_json(path)
    folders = [Path(os.path.normpath(path.parent / folder)) for folder in project.get("folders", ())]
    if path.parent != map_path.parent and not any(map(map_path.is_relative_to, folders)):
        return
    for kind in project.get("propertyTypes", ()):
        for member in kind.get("members", ()):
            if isinstance(value := member.get("value"), str | int | float):
                text = str(value).lower() if isinstance(value, bool) else str(value)
                yield kind["name"].strip().lower(), member["name"].strip().lower(), text.strip()
    # Before 1.9, Tiled kept its classes in a file of their own.
    if (name := project.get("objectTypesFile")) and os.path.isfile(types := path.parent / name):  # noqa: PTH113 - never raises
        resources.wanted.add(types)
        for element in parse_xml(types, read_bytes(types)).iter("objecttype"):
            for item in element.iter("property"):
                class_name, key = (named.get("name", "").strip().lower() for named in (element, item))
                yield class_name, key, item.get("default", "").strip()
