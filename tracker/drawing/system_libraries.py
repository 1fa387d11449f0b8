"""What Qt needs from a Linux system, and the packages that hold it. Importing this needs no Qt."""

import ctypes
import os
import platform
import re
import sys
from contextlib import suppress
from pathlib import Path

from tracker.engine.errors import TrackerError

# A library's package on Debian, Fedora and Arch.
FOR_QT = {
    "libEGL.so.1": ("libegl1", "libglvnd-egl", "libglvnd"),
    "libGL.so.1": ("libgl1", "libglvnd-glx", "libglvnd"),
    "libX11.so.6": ("libx11-6", "libX11", "libx11"),
    "libdbus-1.so.3": ("libdbus-1-3", "dbus-libs", "dbus"),
    "libfontconfig.so.1": ("libfontconfig1", "fontconfig", "fontconfig"),
    "libfreetype.so.6": ("libfreetype6", "freetype", "freetype2"),
    "libglib-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libgthread-2.0.so.0": ("libglib2.0-0", "glib2", "glib2"),
    "libstdc++.so.6": ("libstdc++6", "libstdc++", "gcc-libs"),
    "libxkbcommon.so.0": ("libxkbcommon0", "libxkbcommon", "libxkbcommon"),
    "libzstd.so.1": ("libzstd1", "libzstd", "zstd"),
}
FOR_PLUGIN = {
    "xcb": {
        "libX11-xcb.so.1": ("libx11-xcb1", "libX11-xcb", "libx11"),
        "libxcb-cursor.so.0": ("libxcb-cursor0", "xcb-util-cursor", "xcb-util-cursor"),
        "libxcb-icccm.so.4": ("libxcb-icccm4", "xcb-util-wm", "xcb-util-wm"),
        "libxcb-image.so.0": ("libxcb-image0", "xcb-util-image", "xcb-util-image"),
        "libxcb-keysyms.so.1": ("libxcb-keysyms1", "xcb-util-keysyms", "xcb-util-keysyms"),
        "libxcb-randr.so.0": ("libxcb-randr0", "libxcb", "libxcb"),
        "libxcb-render-util.so.0": (
            "libxcb-render-util0",
            "xcb-util-renderutil",
            "xcb-util-renderutil",
        ),
        "libxcb-render.so.0": ("libxcb-render0", "libxcb", "libxcb"),
        "libxcb-shape.so.0": ("libxcb-shape0", "libxcb", "libxcb"),
        "libxcb-shm.so.0": ("libxcb-shm0", "libxcb", "libxcb"),
        "libxcb-sync.so.1": ("libxcb-sync1", "libxcb", "libxcb"),
        "libxcb-util.so.1": ("libxcb-util1", "xcb-util", "xcb-util"),
        "libxcb-xfixes.so.0": ("libxcb-xfixes0", "libxcb", "libxcb"),
        "libxcb-xkb.so.1": ("libxcb-xkb1", "libxcb", "libxcb"),
        "libxcb.so.1": ("libxcb1", "libxcb", "libxcb"),
        "libxkbcommon-x11.so.0": ("libxkbcommon-x11-0", "libxkbcommon-x11", "libxkbcommon-x11"),
    },
    "wayland": {
        "libwayland-client.so.0": ("libwayland-client0", "libwayland-client", "wayland"),
        "libwayland-cursor.so.0": ("libwayland-cursor0", "libwayland-cursor", "wayland"),
    },
}
PACKAGES = FOR_QT | FOR_PLUGIN["xcb"] | FOR_PLUGIN["wayland"]
_INSTALLERS = {"debian": "apt install", "fedora": "dnf install", "arch": "pacman -S"}
_UNLOADABLE = re.compile(r"(lib[\w+.-]+\.so[\d.]*): (?:cannot open shared object|file too short)")


def check_plugins(folder: Path) -> None:
    """Qt aborts the process if it can load none of its display plugins, so try them first."""
    faults = [_fault(folder / f"libq{name}.so") for name in _plugins()]
    if faults and all(faults) and (text := advice(faults[-1])):
        raise TrackerError(text)


def advice(fault: str) -> str:
    """For a loader's error: all that is missing and how to install it, or else nothing."""
    if not (first := _UNLOADABLE.search(fault)):
        return ""
    needed = [*FOR_QT, *(each for name in _plugins()[-1:] for each in FOR_PLUGIN.get(name, ()))]
    # The loader stops at the first, and a library may fail only for want of another.
    found = (first, *(_UNLOADABLE.search(_fault(library)) for library in needed))
    missing = sorted({each[1] for each in found if each})
    noun, it = ("library", "it") if len(missing) == 1 else ("libraries", "them")
    lacks = f"Riposte needs the system {noun} {', '.join(missing)}."
    family = _family()
    column = list(_INSTALLERS).index(family or "debian")
    packages = " ".join(sorted({PACKAGES[each][column] for each in missing if each in PACKAGES}))
    if not packages:
        return f"{lacks} Install {it} with your package manager."
    if family is None:
        return f"{lacks} Install your system’s equivalent of Debian’s {packages}."
    return f"{lacks} Install {it} with: sudo {_INSTALLERS[family]} {packages}"


def _plugins() -> list[str]:
    """Those that Qt would try, in order."""
    if sys.platform != "linux":
        return []
    if chosen := os.environ.get("QT_QPA_PLATFORM"):
        return [each.partition(":")[0] for each in chosen.split(";")]
    displays = {"wayland": "WAYLAND_DISPLAY", "xcb": "DISPLAY"}
    return [name for name, variable in displays.items() if os.environ.get(variable)]


def _fault(library: str | Path) -> str:
    if isinstance(library, Path) and not library.exists():
        return ""  # Qt keeps it elsewhere, and will speak for itself.
    try:
        ctypes.CDLL(str(library))
    except OSError as error:
        return str(error.__cause__ or error)  # A frozen build wraps the loader's own words.
    return ""


def _family() -> str | None:
    with suppress(OSError):
        system = platform.freedesktop_os_release()
        kin = f"{system['ID']} {system.get('ID_LIKE', '')}".replace("ubuntu", "debian").split()
        return next((name for name in _INSTALLERS if name in kin), None)
    return None
