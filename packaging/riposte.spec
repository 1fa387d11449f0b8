# PyInstaller's recipe for the one-folder build: see docs/development/packaging.md.
import re
import shutil
import sys
from importlib.metadata import version
from pathlib import Path

HERE = Path(SPECPATH)
CHECKOUT = HERE.parent
sys.path[:0] = [str(HERE), str(CHECKOUT)]

import trim
from notices import notices

# Games, commands and slow libraries are imported by name, which the analysis cannot follow.
modules = []
for path in sorted((CHECKOUT / "tracker").rglob("*.py")):
    parts = path.relative_to(CHECKOUT).with_suffix("").parts
    modules.append(".".join(parts).removesuffix(".__init__"))
    modules += re.findall(r'import_module\("([\w.]+)"\)', path.read_text(encoding="utf-8"))
found = Analysis(
    [str(HERE / "start.py")],
    pathex=[str(CHECKOUT)],
    hiddenimports=[name for name in modules if name != "tracker.__main__"],
    datas=[(str(CHECKOUT / "resources"), "tracker/_resources")],
    excludes=trim.MODULES,
)
files = [each for each in (*found.binaries, *found.datas) if not trim.is_unused(each[0])]
files = trim.without_system_libraries(files)

legal = {"LICENSE.txt": CHECKOUT / "LICENSE", "NOTICES.txt": Path(workpath, "NOTICES.txt")}
text = notices((name for name, _, _ in found.pure), (source for _, source, _ in files))
legal["NOTICES.txt"].write_text(text, encoding="utf-8")
if sys.platform == "darwin":
    files += [(name, str(source), "DATA") for name, source in legal.items()]

code = PYZ(found.pure)
icon = None if sys.platform == "linux" else str(HERE / "riposte.png")
programs = [
    EXE(code, found.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in (("riposte", True), ("riposte-window", False))
]
folder = COLLECT(*programs, files, name="riposte")
for name, source in legal.items():  # Beside the programs, where a person would look.
    shutil.copyfile(source, Path(DISTPATH, "riposte", name))

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name="Riposte.app",
        icon=icon,
        bundle_identifier="riposte.tracker",
        version=version("riposte-tracker"),
        info_plist={
            "CFBundleExecutable": "riposte-window",
            "LSBackgroundOnly": False,
            "NSHighResolutionCapable": True,
            "CFBundleDocumentTypes": [
                {
                    "CFBundleTypeName": "Riposte fight",
                    "CFBundleTypeRole": "Editor",
                    "LSHandlerRank": "Owner",
                    "LSItemContentTypes": ["riposte.tracker.fight"],
                }
            ],
            "UTExportedTypeDeclarations": [
                {
                    "UTTypeIdentifier": "riposte.tracker.fight",
                    "UTTypeDescription": "Riposte fight",
                    "UTTypeConformsTo": ["public.json"],
                    "UTTypeTagSpecification": {"public.filename-extension": ["riposte"]},
                }
            ],
        },
    )
