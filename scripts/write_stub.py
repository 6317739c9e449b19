"""Rewrite pyclust/__init__.pyi and frozen.py from the catalogue: python -m scripts.write_stub"""

from pathlib import Path
from textwrap import fill, indent

import pyclust
from pyclust.core.labels import members


def stub():
    names, modules = list(pyclust._HOMES), members(pyclust._HOMES.values())
    imports = {"": pyclust._PACKAGES} | {m: [names[i] for i in at] for m, at in modules.items()}
    lines = ['"""The public names, for type checkers. scripts/write_stub.py writes this."""', ""]
    for module, own in imports.items():
        listed = ", ".join(f"{name}~as~{name}" for name in sorted(own))  # ~ is never wrapped at
        if len(module + listed) > 86:
            listed = f"(\n{indent(fill(listed, 96), '    ')}\n)"
        lines.append(f"from .{module} import {listed.replace('~', ' ')}")
    return "\n".join([*lines, "", "__version__: str", ""])


def frozen():
    about = "The lazily loaded modules, for PyInstaller to find. scripts/write_stub.py writes this."
    modules = sorted({*pyclust._HOMES.values(), *pyclust._PACKAGES} - {"estimators"})
    lines = ["from .{0} import {2}".format(*module.rpartition(".")) for module in modules]
    return "\n".join([f'"""{about}"""', "", "# ruff: noqa: F401, I001", *lines, ""])


if __name__ == "__main__":
    Path(pyclust.__file__).with_suffix(".pyi").write_text(stub(), encoding="utf-8")
    Path(pyclust.__file__).with_name("frozen.py").write_text(frozen(), encoding="utf-8")
